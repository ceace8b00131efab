// Any line gets exactly one line of JSON.
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "compiler/cli/commands.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  static const Level level = openLevel(WARREN_SOURCE_DIR "/tests/formats/version1/level.wrn");
  const std::string text = std::string(data, data + size) + '\n';
  std::istringstream questions(text);
  std::stringstream answers;
  answerQueries(level, questions, answers);
  ptrdiff_t count = 0;
  for (std::string line; std::getline(answers, line); ++count)
    if (!nlohmann::json::accept(line)) std::abort();
  if (count != std::ranges::count(text, '\n')) std::abort();
  return 0;
}
