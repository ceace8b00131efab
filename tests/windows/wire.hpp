// Scenes and levels on their way between a Windows test and the native compiler. Both run on one
// machine, and lay plain structs out alike.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <type_traits>

#include "warren/compiler/compile.hpp"

namespace warren::test {

/// One end of a pipe. Calling it sends its arguments or receives them, so each type is described
/// once. Structs are taken apart by bindings, which stop compiling when one gains a member.
template <bool kSends>
class Wire {
 public:
  explicit Wire(std::FILE* pipe) : pipe_(pipe) {}

  void operator()(auto&... values) {
    passEach(values...);
    if (kSends) std::fflush(pipe_);
  }

 private:
  void passEach(auto&... values) { (pass(values), ...); }

  template <class T>
  requires std::is_trivially_copyable_v<T>
  void pass(T& value) {
    const size_t passed = kSends ? std::fwrite(&value, sizeof value, 1, pipe_)
                                 : std::fread(&value, sizeof value, 1, pipe_);
    if (passed != 1) throw std::runtime_error("the pipe between test and compiler is closed");
  }

  template <class List>
  requires requires(List list) { list.resize(0); }
  void pass(List& list) {
    size_t size = list.size();
    pass(size);
    list.resize(size);
    for (auto& element : list) pass(element);
  }

  void pass(std::optional<std::string>& text) {
    bool isSet = text.has_value();
    std::string value = text.value_or("");
    passEach(isSet, value);
    if (isSet) text = value;
  }

  void pass(std::map<std::string, std::string>& map) {
    std::vector<std::pair<std::string, std::string>> entries(map.begin(), map.end());
    pass(entries);
    map = {entries.begin(), entries.end()};
  }

  void pass(std::pair<std::string, std::string>& entry) { passEach(entry.first, entry.second); }

  void pass(SceneMarker& marker) {
    auto& [name, transform, properties, isSeed] = marker;
    passEach(name, transform, properties, isSeed);
  }

  void pass(SceneObject& object) { passEach(object.name, object.source, object.properties); }
  void pass(SceneMaterial& material) {
    passEach(material.name, material.source, material.properties);
  }

  void pass(Scene& scene) {
    auto& [vertices, triangles, uvs, surfaces, objects, materials, markers] = scene;
    passEach(vertices, triangles, uvs, surfaces, objects, materials, markers);
  }

  void pass(CompileSettings& settings) {
    auto& [seeds, gap, cellBudget, visibility, effort, twoSided, origin, threads, autoDetail,
           contents] = settings;
    passEach(seeds, gap, cellBudget, visibility, effort, twoSided, origin, threads, autoDetail,
             contents);
  }

  void pass(Leak& leak) {
    auto& [position, area, outline, objects, path] = leak;
    passEach(position, area, outline, objects, path);
  }

  void pass(Diagnostic& diagnostic) {
    auto& [code, message, object, position, path] = diagnostic;
    passEach(code, message, object, position, path);
  }

  void pass(Report& report) {
    auto& [kinds, detail, precision, gap, leaks, isOpenToSky, seedsGuessed, visibility, diagnostics,
           stages] = report;
    passEach(kinds, detail, precision, gap, leaks, isOpenToSky, seedsGuessed, visibility,
             diagnostics, stages);
  }

  void pass(StageTime& stage) { passEach(stage.name, stage.seconds); }
  void pass(Compilation& compilation) { passEach(compilation.level, compilation.report); }
  void pass(Error& error) { passEach(error.code, error.message); }

  std::FILE* pipe_;
};

using Sender = Wire<true>;
using Receiver = Wire<false>;

}  // namespace warren::test
