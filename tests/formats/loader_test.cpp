// The loader trusts nothing in a file, even when its checksum is right.
#include <cstring>
#include <fstream>

#include "formats/checksum.hpp"
#include "formats/container.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/every_query.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/temp_folder.hpp"

namespace warren::test {
namespace {

using Bytes = std::vector<std::byte>;

Bytes storedLevel(uint32_t version = format::kVersion) {
  std::ifstream file(
      WARREN_SOURCE_DIR "/tests/formats/version" + std::to_string(version) + "/level.wrn",
      std::ios::binary);
  const std::vector<char> text(std::istreambuf_iterator<char>(file), {});
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

template <class Record>
Record& recordAt(Bytes& file, size_t offset) {
  return *reinterpret_cast<Record*>(&file.at(offset));
}

std::span<format::SectionEntry> tableOf(Bytes& file) {
  return {&recordAt<format::SectionEntry>(file, sizeof(format::Header)),
          recordAt<format::Header>(file, 0).sectionCount};
}

format::SectionEntry& entryOf(Bytes& file, std::string_view tag) {
  return *std::ranges::find(tableOf(file), tag, [](const format::SectionEntry& entry) {
    return std::string_view(entry.tag.data(), entry.tag.size());
  });
}

bool isRefused(std::span<const std::byte> file, ErrorCode code, std::string_view cause) {
  const Result<Level> level = Level::view(file);
  UNSCOPED_INFO((level ? "it opened" : level.error().message));
  return !level && level.error().code == code &&
         level.error().message.find(cause) != std::string::npos;
}

TEST_CASE("a level is used in place, from a buffer or a file") {
  Bytes file = storedLevel();
  const Result<Level> viewed = Level::view(file);
  REQUIRE(viewed);
  CHECK(as_bytes(viewed->drawMesh().vertices).data() == &file[entryOf(file, "VERT").offset]);
  // So the tests that damage it reach every section, but for those of other versions and contents.
  format::Sections sections;
  REQUIRE_FALSE(format::readContainer(file, sections));
  format::forEachSection(sections, [](std::string_view tag, const auto& records) {
    CAPTURE(tag);
    CHECK(records.empty() == (tag == "CCHK" || tag == "PVSM" || tag == "TRIS"));
  });

  const TempFolder folder;
  const auto path = folder.write("a.wrn", {reinterpret_cast<char*>(file.data()), file.size()});
  const Result<Level> opened = Level::open(path.string().c_str());
  REQUIRE(opened);
  CHECK(askEveryQuery(*opened) == askEveryQuery(*viewed));
}

TEST_CASE("a file that is no level is refused with its cause") {
  const TempFolder folder;
  auto codeOf = [](const std::filesystem::path& path) {
    const Result<Level> level = Level::open(path.string().c_str());
    REQUIRE_FALSE(level);
    return level.error().code;
  };
  CHECK(codeOf(folder.path() / "missing.wrn") == ErrorCode::Unreadable);
  CHECK(codeOf(folder.path()) == ErrorCode::Unreadable);
  CHECK(codeOf(folder.write("empty.wrn", "")) == ErrorCode::NotALevel);
  CHECK(codeOf(folder.write("mesh.obj", "v 0 0 0\nv 1 0 0\n")) == ErrorCode::NotALevel);
}

TEST_CASE("damage to the container is named") {
  Bytes file = storedLevel();
  SECTION("cut short") {
    for (size_t size = format::kMagic.size(); size < file.size(); size += 61)
      REQUIRE(isRefused(std::span(file).first(size), ErrorCode::Damaged, "truncated"));
  }
  SECTION("one bit") {
    for (size_t at = sizeof(format::Header); at < file.size(); at += 13) {
      file[at] ^= std::byte{4};
      REQUIRE(isRefused(file, ErrorCode::Damaged, "checksum"));
      file[at] ^= std::byte{4};
    }
  }
  SECTION("a newer version") {
    recordAt<format::Header>(file, 0).version = 77;
    CHECK(isRefused(file, ErrorCode::NewerFormat, "version 77"));
  }
  SECTION("a misaligned buffer") {
    file.insert(file.begin(), std::byte{});
    CHECK(isRefused(std::span(file).subspan(1), ErrorCode::Misaligned, "aligned"));
  }
  SECTION("a section past the end") {
    entryOf(file, "VERT").size = UINT64_MAX - 11;
    format::stampHeader(file);
    CHECK(isRefused(file, ErrorCode::Damaged, "VERT"));
  }
}

TEST_CASE("any one flipped bit of the header is refused, in a level of any version") {
  // With nothing that collides, the last sections are empty and their loss would change no length.
  const Compiled ivy(
      SceneBuilder().object("ivy", SurfaceKind::Decoration).face(doorwayPane()).scene);
  for (Bytes file : {storedLevel(1), storedLevel(2), storedLevel(3), ivy.output.level}) {
    REQUIRE(Level::view(file));
    for (size_t bit = 0; bit < 8 * sizeof(format::Header); ++bit) {
      CAPTURE(bit);
      file[bit / 8] ^= std::byte{1} << bit % 8;
      REQUIRE_FALSE(Level::view(file));
      file[bit / 8] ^= std::byte{1} << bit % 8;
    }
  }
}

TEST_CASE("an unknown surface kind asks for a newer runtime") {
  Bytes file = storedLevel();
  recordAt<format::Surface>(file, entryOf(file, "SURF").offset).kind = 40;
  format::stampHeader(file);
  CHECK(isRefused(file, ErrorCode::NewerFormat, "surface kind 40"));
}

TEST_CASE("an unknown section is skipped unless it is required") {
  Bytes file = storedLevel();
  format::SectionEntry& entry = entryOf(file, "TEXC");
  entry.tag = {'N', 'E', 'W', '!'};
  format::stampHeader(file);
  CHECK(isRefused(file, ErrorCode::NewerFormat, "NEW!"));
  entry.flags = 0;
  format::stampHeader(file);
  const Result<Level> level = Level::view(file);
  REQUIRE(level);
  CHECK_FALSE(level->info().hasTextureCoordinates);
}

TEST_CASE("a tree with a cycle is refused") {
  Bytes file = storedLevel();
  recordAt<format::TreeNode>(file, entryOf(file, "NODE").offset + sizeof(format::TreeNode))
      .children[0] = 0;
  format::stampHeader(file);
  CHECK(isRefused(file, ErrorCode::Damaged, "tree"));
}

TEST_CASE("a tree too deep for the queries' stacks is refused") {
  const Bytes whole = storedLevel();
  format::Sections sections;
  REQUIRE_FALSE(format::readContainer(whole, sections));
  const uint32_t depth = format::kMaxTreeDepth + GENERATE(0U, 1U);
  std::vector<format::TreeNode> chain;
  for (uint32_t next = 1; next <= depth; ++next)
    chain.push_back({0, {next < depth ? next : format::TreeNode::kLeaf, format::TreeNode::kLeaf}});
  sections.nodes = chain;
  const Bytes file = format::writeContainer(sections);
  const Result<Level> level = Level::view(file);
  REQUIRE(bool(level) == (depth == format::kMaxTreeDepth));
  if (level) CHECK(askEveryQuery(*level) > 0);
}

// The sanitizers are what judge the queries here.
TEST_CASE("with any word replaced, a level is refused or is safe to query", "[long]") {
  constexpr auto kWords = std::to_array<uint32_t>(
      {0, 1, 2, 1000, 0x7f7fffff, 0x7f800000, 0x7fc00000, 0x80000000, 0xff7fffff, 0xffffffff});
  const Bytes whole = storedLevel();
  Random random(5);
  int opened = 0;
  int refused = 0;
  for (size_t at = sizeof(format::Header); at < whole.size(); at += sizeof(uint32_t)) {
    Bytes file = whole;
    recordAt<uint32_t>(file, at) = kWords[random.below(kWords.size())];
    format::stampHeader(file);
    const Result<Level> level = Level::view(file);
    if (level) askEveryQuery(*level);
    ++(level ? opened : refused);
  }
  CHECK(opened > 100);
  CHECK(refused > 100);
}

TEST_CASE("the checksum is XXH64") {
  std::array<std::byte, 96> bytes{};
  for (size_t index = 0; index < bytes.size(); ++index) bytes[index] = std::byte(index);
  CHECK(format::checksum(bytes) == 0x450baa11f6739216);  // from the reference implementation
}

}  // namespace
}  // namespace warren::test
