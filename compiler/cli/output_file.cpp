#include "compiler/cli/output_file.hpp"

#include <csignal>
#include <fstream>
#include <random>
#include <vector>

#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t pendingSignal = 0;

/// Holds back a signal for as long as there are temporary files to clear away.
class DeferredSignal {
 public:
  explicit DeferredSignal(int number)
      : number_(number), before_(std::signal(number, [](int which) { pendingSignal = which; })) {}
  DeferredSignal(const DeferredSignal&) = delete;
  DeferredSignal& operator=(const DeferredSignal&) = delete;

  ~DeferredSignal() {
    std::signal(number_, before_);
    if (pendingSignal == number_) std::raise(number_);
  }

 private:
  int number_;
  void (*before_)(int);
};

/// Pairs of a temporary file and its destination. What is not renamed is removed.
struct Staging {
  ~Staging() {
    std::error_code ignored;
    for (const auto& [temporary, destination] : moves) fs::remove(temporary, ignored);
  }

  std::vector<std::pair<fs::path, fs::path>> moves;
};

InputError cannotWrite(const fs::path& path, const std::string& cause) {
  return InputError("{}: cannot be written: {}", pathToUtf8(path), cause);
}

void write(const fs::path& path, const OutputFile& file) {
  std::ofstream stream(path, std::ios::binary);
  stream.write(file.bytes.data(), std::streamsize(file.bytes.size()));
  stream.close();
  if (!stream) throw cannotWrite(file.path, std::generic_category().message(errno));
}

fs::path temporaryBeside(const fs::path& destination) {
  return destination.parent_path() / fmt::format(".warren-{:08x}.tmp", std::random_device()());
}

}  // namespace

void replaceFiles(std::span<const OutputFile> files) {
  const DeferredSignal interrupt(SIGINT);
  const DeferredSignal terminate(SIGTERM);
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // a quota then fails the write, as a full disk does
#endif
  Staging staging;
  for (const OutputFile& file : files) {
    // Renaming over a pipe or a device would destroy it.
    if (fs::is_other(file.path)) {
      write(file.path, file);
      continue;
    }
    const fs::path destination = fs::weakly_canonical(file.path);
    const fs::path temporary = temporaryBeside(destination);
    staging.moves.emplace_back(temporary, destination);
    write(temporary, file);
  }
  if (pendingSignal != 0) throw InputError("interrupted");
  for (const auto& [temporary, destination] : staging.moves) {
    std::error_code error;
    fs::rename(temporary, destination, error);
    if (error) throw cannotWrite(destination, error.message());
  }
}

void checkOutputPath(const fs::path& output, std::span<const fs::path> others) {
  if (fs::is_other(output)) return;
  const fs::path full = fs::weakly_canonical(fs::absolute(output));
  if (fs::is_directory(full)) throw cannotWrite(output, "it is a folder");
  if (!fs::is_directory(full.parent_path())) throw cannotWrite(output, "its folder does not exist");
  for (const fs::path& other : others)
    if (!fs::is_other(other) && fs::weakly_canonical(fs::absolute(other)) == full)
      throw cannotWrite(output, "this command already reads or writes that file");
  // Only trying tells: permissions say nothing of a read-only disk, or of the rights of root.
  const DeferredSignal interrupt(SIGINT);
  const DeferredSignal terminate(SIGTERM);
  const Staging trial{{{temporaryBeside(full), full}}};
  write(trial.moves[0].first, {output, {}});
}

}  // namespace warren
