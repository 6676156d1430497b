// Usage: work STEPS [sleep | threads | lock | port]
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <thread>

namespace {

void spin(long steps) {
  volatile long sink = 0;
  for (long step = 0; step < steps; ++step) sink = step * step;
  static_cast<void>(sink);
}

bool take_port(int port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  return bind(listener, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

int main(int argc, char** argv) {
  const long steps = std::atol(argv[1]) * 100'000'000;
  const std::string trait = argc > 2 ? argv[2] : "";
  if (trait == "sleep") usleep(900'000);
  if (trait == "lock" && open("lock", O_CREAT | O_EXCL, 0600) < 0) return 1;
  if (trait == "port" && !take_port(std::atoi(argv[3]))) return 1;
  std::thread helper;
  if (trait == "threads") helper = std::thread(spin, steps);
  spin(steps);
  if (trait == "threads") helper.join();
  if (trait == "lock") unlink("lock");
}
