#include "compiler/cli/commands.hpp"
#include "compiler/cli/terminal.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"

namespace warren {

ExitStatus runAndTellErrors(const std::function<ExitStatus()>& command) try {
  return command();
} catch (const std::bad_alloc&) {
  tell("warren: out of memory");
  return ExitStatus::Failed;
} catch (const std::exception& error) {
  tell(std::string("warren: ") + error.what());
  return ExitStatus::Failed;
}

Level openLevel(const std::filesystem::path& path) {
  Result<Level> level = Level::open(reinterpret_cast<const char*>(path.u8string().c_str()));
  if (!level) throw InputError("{}: {}", pathToUtf8(path), level.error().message);
  return *std::move(level);
}

void requireContents(const Level& level, LevelContents part, std::string_view use) {
  const LevelContents held = level.info().contents;
  if (!hasContents(held, part))
    throw InputError("the level holds only {}; for {}, compile it with --contents {}", nameOf(held),
                     use, nameOf(held | part));
}

}  // namespace warren
