// Files on every system but Windows.
#include "runtime/level/file_bytes.hpp"

#ifndef _WIN32
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#define WARREN_HAS_MMAP
#endif

namespace warren {
namespace {

#ifdef WARREN_HAS_MMAP

std::byte* acquire(std::FILE* file, size_t size) {
  void* mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  return mapping == MAP_FAILED ? nullptr : static_cast<std::byte*>(mapping);
}

void release(std::byte* bytes, size_t size) { munmap(bytes, size); }

#else

std::byte* acquire(std::FILE* file, size_t size) {
  void* buffer = std::malloc(size);
  if (buffer && std::fread(buffer, 1, size, file) == size) return static_cast<std::byte*>(buffer);
  std::free(buffer);
  return nullptr;
}

void release(std::byte* bytes, size_t /*size*/) { std::free(bytes); }

#endif

}  // namespace

void FileBytes::Release::operator()(std::byte* first) const { release(first, size); }

Result<FileBytes> FileBytes::open(const char* path) {
  std::error_code cause;
  const size_t size = std::filesystem::file_size(path, cause);
  if (cause) return unreadable(cause);
  if (size == 0) return FileBytes{};

  std::FILE* file = std::fopen(path, "rb");
  std::byte* contents = file ? acquire(file, size) : nullptr;
  cause = {errno, std::generic_category()};
  if (file) std::fclose(file);
  if (!contents) return unreadable(cause);
  return FileBytes{{contents, Release{size}}};
}

}  // namespace warren
#endif
