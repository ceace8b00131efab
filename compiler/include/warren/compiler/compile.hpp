// The level compiler.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "warren/compiler/report.hpp"
#include "warren/compiler/scene.hpp"
#include "warren/compiler/settings.hpp"
#include "warren/result.hpp"

namespace warren {

struct Compilation {
  std::vector<std::byte> level;  ///< A whole .wrn file, which Level::view() can also use directly.
  Report report;
};

/// Told each stage's name and how much of it is done, rising from 0 to 1. It is called from any
/// thread, but never from two at once. Returning false cancels the compile, and is its last call.
using ProgressCallback = std::function<bool(std::string_view stage, double done)>;

/// Compiles a scene. The same scene and settings always give the same bytes. A leak is no error:
/// it is listed in the report. Running out of memory is one, whose message names the stage.
Result<Compilation> compile(const Scene& scene, const CompileSettings& settings = {},
                            const ProgressCallback& onProgress = {});

/// The same, but it frees the scene's vertices and triangles early, which lowers the peak memory.
Result<Compilation> compile(Scene&& scene, const CompileSettings& settings = {},
                            const ProgressCallback& onProgress = {});

}  // namespace warren
