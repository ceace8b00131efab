#include "compiler/cli/output_file.hpp"

#include <csignal>
#include <cstdio>
#include <memory>
#include <random>
#include <vector>

#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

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
struct PendingRenames {
  ~PendingRenames() {
    std::error_code ignored;
    for (const auto& [temporary, destination] : moves) fs::remove(temporary, ignored);
  }

  std::vector<std::pair<fs::path, fs::path>> moves;
};

InputError cannotWrite(const fs::path& path, const std::string& cause) {
  return InputError("{}: cannot be written: {}", pathToUtf8(path), cause);
}

InputError lastWriteError(const fs::path& path) {
  return cannotWrite(path, std::generic_category().message(errno));
}

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

#ifdef _WIN32
Stream openToWrite(const fs::path& path) { return Stream(_wfopen(path.c_str(), L"wb")); }
bool syncToDisk(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
void copyAccess(const fs::path& /*from*/, std::FILE* /*to*/) {}  // A file has its folder's.
#else
Stream openToWrite(const fs::path& path) { return Stream(std::fopen(path.c_str(), "wb")); }

/// EINVAL means that the file system has nothing to sync.
bool syncToDisk(std::FILE* stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL; }

/// Gives a new file the owner, group and mode of an old one, as far as this user may.
void copyAccess(const fs::path& from, std::FILE* to) {
  constexpr auto kSameOwner = uid_t(-1);
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  std::ignore = fchown(fileno(to), kSameOwner, old.st_gid);
  fchmod(fileno(to), old.st_mode & mode_t(fs::perms::all));
  std::ignore = fchown(fileno(to), old.st_uid, old.st_gid);
}
#endif

/// The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, if any.
std::optional<int> descriptorNamedBy(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int link = 0; link < kMostLinks; ++link) {
    if (fs::equivalent(path.parent_path(), "/dev/fd", ignored))
      return toNumber<int>(pathToUtf8(path.filename()));
    if (!fs::is_symlink(path, ignored)) break;
    path = path.parent_path() / fs::read_symlink(path);
  }
  return {};
}

/// To rename over a pipe or a device would destroy it, and so too the log behind a descriptor.
bool isWrittenInPlace(const fs::path& path) {
  return descriptorNamedBy(path) || fs::is_other(path);
}

/// A descriptor is not opened anew, which would empty its file and lose its place in it.
Stream openInPlace(const fs::path& path) {
  const std::optional<int> descriptor = descriptorNamedBy(path);
  Stream stream = descriptor ? Stream(fdopen(dup(*descriptor), "wb")) : openToWrite(path);
  if (!stream) throw lastWriteError(path);
  return stream;
}

/// Opens a new file beside the output, which `pending` will either rename over it or remove.
Stream openTemporary(const fs::path& output, PendingRenames& pending) {
  const fs::path destination = fs::weakly_canonical(fs::absolute(output));
  const fs::path temporary =
      destination.parent_path() / fmt::format(".warren-{:08x}.tmp", std::random_device()());
  pending.moves.emplace_back(temporary, destination);
  Stream stream = openToWrite(temporary);
  if (!stream) throw lastWriteError(output);
  copyAccess(destination, stream.get());
  return stream;
}

void writeAll(const OutputFile& file, std::FILE* stream) {
  const size_t written = std::fwrite(file.bytes.data(), 1, file.bytes.size(), stream);
  if (written < file.bytes.size() || std::fflush(stream) != 0) throw lastWriteError(file.path);
}

/// A rename makes the folder newer than the file. A depfile may name that folder, and the file
/// would then never be up to date.
void makeAsNewAsFolder(const fs::path& file) {
  std::error_code ignored;
  const auto folderTime = fs::last_write_time(file.parent_path(), ignored);
  if (folderTime > fs::last_write_time(file, ignored))
    fs::last_write_time(file, folderTime, ignored);
}

}  // namespace

void replaceFiles(std::span<const OutputFile> files) {
  const DeferredSignal interrupt(SIGINT);
  const DeferredSignal terminate(SIGTERM);
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // A quota then fails the write, as a full disk does.
#endif
  PendingRenames pending;
  for (const OutputFile& file : files) {
    if (isWrittenInPlace(file.path)) {
      writeAll(file, openInPlace(file.path).get());
      continue;
    }
    const Stream stream = openTemporary(file.path, pending);
    writeAll(file, stream.get());
    // Without this, a power cut could keep the rename and lose the bytes.
    if (!syncToDisk(stream.get())) throw lastWriteError(file.path);
  }
  if (pendingSignal != 0) throw InputError("interrupted");
  for (const auto& [temporary, destination] : pending.moves) {
    std::error_code error;
    fs::rename(temporary, destination, error);
    if (error) throw cannotWrite(destination, error.message());
    makeAsNewAsFolder(destination);
  }
}

void checkOutputPath(const fs::path& output, std::span<const fs::path> others) {
  if (isWrittenInPlace(output)) return;
  const fs::path full = fs::weakly_canonical(fs::absolute(output));
  if (fs::is_directory(full)) throw cannotWrite(output, "it is a folder");
  if (!fs::is_directory(full.parent_path())) throw cannotWrite(output, "its folder does not exist");
  // A file that a mesh refers to may have a name that is too long, or that cannot be reached.
  std::error_code ignored;
  for (const fs::path& other : others)
    if (fs::weakly_canonical(fs::absolute(other), ignored) == full)
      throw cannotWrite(output, "this command already reads or writes that file");
  // Only trying tells: permissions say nothing of a read-only disk, or of the rights of root.
  const DeferredSignal interrupt(SIGINT);
  const DeferredSignal terminate(SIGTERM);
  PendingRenames trial;
  openTemporary(output, trial);
}

}  // namespace warren
