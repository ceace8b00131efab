#include "compiler/import/assimp_reader.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <algorithm>
#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/LogStream.hpp>
#include <mutex>

#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Shows the source under a fixed name, so that nothing in the scene can depend on its path.
class SourceFiles : public Assimp::IOSystem {
 public:
  SourceFiles(const Source& source, std::string name) : source_(source), name_(std::move(name)) {}

  bool Exists(const char* name) const override { return find(name) != nullptr; }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const std::string* bytes = find(name);
    if (bytes == nullptr) return nullptr;
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes->data()),
                                      bytes->size());
  }

 private:
  const std::string* find(const std::string& name) const {
    if (name == name_) return &source_.bytes;
    const auto buffer = std::ranges::find(source_.buffers, name, &Source::Buffer::uri);
    return buffer == source_.buffers.end() ? nullptr : &buffer->bytes;
  }

  const Source& source_;
  std::string name_;
};

/// Listens, while it lives, for the faces that Assimp drops with no more than a line in its log.
/// A log that the host program has set up is left in place.
class LostFaceWatch : public Assimp::LogStream {
 public:
  LostFaceWatch() {
    if (ownsLog_) Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0);
    Assimp::DefaultLogger::get()->attachStream(this, Assimp::Logger::Warn);
  }

  ~LostFaceWatch() override {
    Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Warn);
    if (ownsLog_) Assimp::DefaultLogger::kill();
  }

  void write(const char* message) override {
    if (matchesPattern("*out-of-range indices*", message)) sawBadIndex_ = true;
  }

  bool sawBadIndex() const { return sawBadIndex_; }

 private:
  static inline std::mutex turn_;
  std::scoped_lock<std::mutex> lock_{turn_};
  bool ownsLog_ = Assimp::DefaultLogger::isNullLogger();
  bool sawBadIndex_ = false;
};

void configure(Assimp::Importer& importer) {
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  // Assimp 6 would turn the root upright and Assimp 5 would not. The latter lacks the macro.
  importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
  // A space is the air in a room. Openings are always cut from their walls, and never kept.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_IFC_SKIP_SPACE_REPRESENTATIONS, true);
}

InputError failure(std::string_view reason) {
  if (matchesPattern("*draco*", reason))
    return InputError(
        "this build of Assimp cannot read its KHR_draco_mesh_compression; export it without "
        "compression");
  return InputError("it is damaged or not supported (Assimp says: {}); export it again",
                    trimmed(reason));
}

}  // namespace

const aiScene& readWithAssimp(Assimp::Importer& importer, const Source& source) {
  const std::string name = fmt::format("<source>{}", extensionOf(source.format));
  importer.SetIOHandler(new SourceFiles(source, name));
  configure(importer);

  LostFaceWatch watch;
  const aiScene* scene = importer.ReadFile(name, 0);
  if (watch.sawBadIndex())
    throw InputError("a face has a vertex index that is out of range; export it again");
  if (scene == nullptr || scene->mRootNode == nullptr) throw failure(importer.GetErrorString());
  return *scene;
}

}  // namespace warren
