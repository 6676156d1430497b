# The one table of keywords. Tests hold the runner and the manual to it.

# shape:  flag; value (one word); values (one word, repeatable); list (repeatable); command
# type:   what each word must be (see below), or text
# places: b a benchmark, m a METRIC, s a suite, g a guard
# ARGN:   keywords of which the same call needs one
function(_benchgate_keyword name shape type places)
  set_property(GLOBAL PROPERTY _benchgate_keyword_${name} "${shape} ${type} ${places} ${ARGN}")
  set_property(GLOBAL APPEND PROPERTY _benchgate_keywords ${name})
endfunction()

# A type is a regular expression, with the words that tell a user how to meet it.
function(_benchgate_type name pattern advice)
  set_property(GLOBAL PROPERTY _benchgate_type_${name} "^ *(${pattern}) *$")
  set_property(GLOBAL PROPERTY _benchgate_advice_${name} "${advice}")
endfunction()

# A type that is one of the words that follow.
function(_benchgate_choice name)
  list(JOIN ARGN "|" pattern)
  string(REPLACE "^" "\\^" pattern "${pattern}")
  list(JOIN ARGN ", " words)
  _benchgate_type(${name} "${pattern}" "one of ${words}")
endfunction()

# In a function, so that its variables stay here.
function(_benchgate_define_types)
  set(number "[0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?")
  _benchgate_type(share "${number} *%|0|0?[.][0-9]+"
                  "a share such as 10% or 0.1 (a bare 10 is ambiguous)")
  _benchgate_type(duration "0|${number} *(ns|us|µs|μs|ms|s|sec|min|h)"
                  "a duration with its unit, such as 400ms or 30s (a bare 10 is ambiguous)")
  _benchgate_type(amount "${number} *([^-+0-9.,% ].*)?" "a number with its unit, such as 0.1ms")
  _benchgate_type(factor "${number}x?" "a number such as 2 or 1.5")
  _benchgate_type(positive "0*[1-9][0-9]*" "a whole number from 1 up")
  _benchgate_type(several "0*([2-9]|[1-9][0-9]+)" "a whole number from 2 up")
  _benchgate_type(natural "[0-9]+" "a whole number from 0 up")
  _benchgate_type(run_length "[1-9][0-9]*[+]?" "a length such as 6, or 6+ for six or more")
  _benchgate_type(assignment "[^=]+=.*" "of the form name=value")
  _benchgate_type(variable "[A-Za-z_][A-Za-z0-9_]*=.+" "of the form name=a,b,c")
  _benchgate_type(figure ".+/[^/]+" "a figure, written row/metric")
  _benchgate_type(filled ".+" "a word with something in it")
  _benchgate_choice(format google-benchmark catch2 nanobench hyperfine go custom-json phases)
  _benchgate_choice(measure wall cpu peak_memory instructions allocations size)
  _benchgate_choice(growth constant log_n n n_log_n n^2 n^3)
  _benchgate_type(separator "[,.'_ ]| | " "one of , . ' _ a space and a no-break space")
  _benchgate_choice(statistic median mean min)
  _benchgate_choice(pairing auto alternate lockstep shared-core)
  _benchgate_choice(layouts confirm always off)
endfunction()
_benchgate_define_types()

# What runs
_benchgate_keyword(SUITE value filled bg)
_benchgate_keyword(METRIC values filled bm)
_benchgate_keyword(COMMAND command text bmg)
_benchgate_keyword(SOURCES list filled b)
_benchgate_keyword(LINK_LIBRARIES list filled b SOURCES)
_benchgate_keyword(ARGS list text b SOURCES)
_benchgate_keyword(INPUT_FILE value filled bmsg)
_benchgate_keyword(INPUT value text bmsg)
_benchgate_keyword(ENVIRONMENT list assignment bmsg)
_benchgate_keyword(WORKING_DIRECTORY value filled bmsg)
_benchgate_keyword(TIMEOUT value duration bmsg)
_benchgate_keyword(PREPARE command text bmsg)
_benchgate_keyword(SETUP command text bs)
_benchgate_keyword(TEARDOWN command text bs)
_benchgate_keyword(DEPENDS list filled b)
_benchgate_keyword(WORKLOAD list filled bs)
_benchgate_keyword(OPTIONAL flag text bmsg)
_benchgate_keyword(LABELS list filled bsg)
_benchgate_keyword(VERIFY value text bmsg)
_benchgate_keyword(SAME_OUTPUT flag text bs)
_benchgate_keyword(MEASURE list measure bmsg)

# Counts and scanning
_benchgate_keyword(COUNT value filled bmg)
_benchgate_keyword(EXPECT value filled bmg COUNT COUNT_JSON PRESET)
_benchgate_keyword(COUNT_JSON value assignment bmg)
_benchgate_keyword(HEADER value assignment bmg COUNT_JSON)
_benchgate_keyword(PRESET value filled bmg)
_benchgate_keyword(WHERE list assignment bmg COUNT PRESET)
_benchgate_keyword(MARK list assignment bmg COUNT PRESET)
_benchgate_keyword(RUN_LENGTH value run_length bmg COUNT PRESET)
_benchgate_keyword(GROUP_BY value filled bmg COUNT PRESET)
_benchgate_keyword(SCAN_FILE value filled bmg COUNT COUNT_JSON PRESET)

# Reported figures
_benchgate_keyword(FORMAT value format bms)
_benchgate_keyword(PARSE value filled bm)
_benchgate_keyword(ROW value filled bm PARSE)
_benchgate_keyword(THOUSANDS_SEPARATOR value separator bm PARSE)
_benchgate_keyword(OUTPUT_FILE value filled bm)
_benchgate_keyword(EXCLUDE_ROWS list filled bms)
_benchgate_keyword(METRICS list filled bms)
_benchgate_keyword(ROWS value filled m)
_benchgate_keyword(UNIT value text bm)
_benchgate_keyword(HIGHER_IS_BETTER flag text bm)
_benchgate_keyword(LOWER_IS_BETTER flag text bm)
_benchgate_keyword(EXACT flag text bm)
_benchgate_keyword(DISCOVER flag text b)

# Derived figures
_benchgate_keyword(MATRIX list variable b)
_benchgate_keyword(SUM value figure bm)

# Replay
_benchgate_keyword(TRACE list filled b)
_benchgate_keyword(MODULE list assignment bs)
_benchgate_keyword(TRACE_INPUT list filled b TRACE)
_benchgate_keyword(CALL_ITERATIONS value positive bs)
_benchgate_keyword(PER_CALL flag text bs)

# Sampling
_benchgate_keyword(TRIALS value positive bms)
_benchgate_keyword(WARMUP value natural bms)
_benchgate_keyword(MIN_TIME value duration bms)
_benchgate_keyword(MAX_TIME value duration bmsg)
_benchgate_keyword(REPS value positive bmsg)
_benchgate_keyword(MAX_REPS value several bms)
_benchgate_keyword(MAX_STDDEV value share bms)
_benchgate_keyword(MAX_ROUNDS value positive bms)
_benchgate_keyword(STATISTIC value statistic bms)
_benchgate_keyword(PAIRING value pairing bms)
_benchgate_keyword(LAYOUTS value layouts bms)

# Judging
_benchgate_keyword(TOLERANCE values share bms)
_benchgate_keyword(FOR values filled bms TOLERANCE)
_benchgate_keyword(MIN_DELTA values amount bms)
_benchgate_keyword(RETRIES value natural bms)
_benchgate_keyword(REPORT_ONLY list filled bms)

# Suites
_benchgate_keyword(BASELINE value filled s)
_benchgate_keyword(NO_BASELINE flag text s)
_benchgate_keyword(REQUIRE_ROWS list filled s)

# Guards
_benchgate_keyword(AT_LEAST value amount g COUNT COUNT_JSON PRESET FIGURE)
_benchgate_keyword(AT_MOST value amount g COUNT COUNT_JSON PRESET FIGURE)
_benchgate_keyword(FASTER value figure g THAN)
_benchgate_keyword(THAN value figure g FASTER)
_benchgate_keyword(BY value factor g FASTER)
_benchgate_keyword(FIGURE value figure g AT_LEAST AT_MOST)
_benchgate_keyword(BENCHMARK list filled g FASTER FIGURE)
_benchgate_keyword(SIZES list positive g GROWTH)
_benchgate_keyword(GROWTH value growth g SIZES)
_benchgate_keyword(SHOW list assignment g COUNT COUNT_JSON PRESET)
_benchgate_keyword(MESSAGE value text g)
