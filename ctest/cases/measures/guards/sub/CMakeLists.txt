add_benchmark(table SUITE vm COMMAND sh -c "touch timed; cat ${here}/table.txt"
  PARSE "^(?<backend>\\w+) (?<kernel>\\w+) (?<plain_ms>\\S+) (?<o3_ms>\\S+)$"
  ROW "{backend}:{kernel}")
