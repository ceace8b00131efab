// Files on Windows.
#include "runtime/level/file_bytes.hpp"

#ifdef _WIN32
#include <windows.h>

#include <cstring>
#include <string>

namespace warren {
namespace {

struct Close {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, Close>;

std::wstring widen(const char* utf8) {
  std::wstring wide(std::strlen(utf8) + 1, L'\0');
  MultiByteToWideChar(CP_UTF8, 0, utf8, -1, wide.data(), int(wide.size()));
  return wide;
}

Error lastError() { return unreadable({int(GetLastError()), std::system_category()}); }

}  // namespace

void FileBytes::Release::operator()(std::byte* first) const { UnmapViewOfFile(first); }

Result<FileBytes> FileBytes::open(const char* path) {
  const std::wstring widePath = widen(path);
  // FILE_SHARE_DELETE lets a tool rename the file while a game has it open.
  const HANDLE opened =
      CreateFileW(widePath.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                  OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (opened == INVALID_HANDLE_VALUE) return lastError();
  const Handle file(opened);

  LARGE_INTEGER size;
  if (!GetFileSizeEx(file.get(), &size)) return lastError();
  if (size.QuadPart == 0) return FileBytes{};

  // The view outlives both handles.
  const Handle mapping(CreateFileMappingW(file.get(), nullptr, PAGE_READONLY, 0, 0, nullptr));
  void* view = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0) : nullptr;
  if (!view) return lastError();
  return FileBytes{{static_cast<std::byte*>(view), Release{size_t(size.QuadPart)}}};
}

}  // namespace warren
#endif
