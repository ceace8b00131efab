// Any bytes are either refused or safe to query, even with a checksum that fits them.
#include "formats/container.hpp"
#include "tests/support/every_query.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  const auto input = std::as_bytes(std::span(data, size));
  std::vector<std::byte> file(input.begin(), input.end());
  if (size >= sizeof(format::Header)) {
    file.resize(size + (0 - size) % format::kSectionAlignment);
    format::stampHeader(file);
  }
  if (const Result<Level> level = Level::view(file)) test::askEveryQuery(*level);
  return 0;
}
