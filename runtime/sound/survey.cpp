#include "runtime/sound/sound_graph.hpp"
#include "warren/sound.hpp"

namespace warren {

SoundSurvey::SoundSurvey(const Level& level)
    : graph_(std::make_shared<const SoundGraph>(dataOf(level))) {}

}  // namespace warren
