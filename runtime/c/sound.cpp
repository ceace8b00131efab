#include "runtime/c/convert.hpp"

using namespace warren;

struct WarrenSoundSurvey : SoundSurvey {
  using SoundSurvey::SoundSurvey;
};

struct WarrenSoundListener : SoundListener {
  using SoundListener::SoundListener;
};

WarrenSoundSurvey* warrenCreateSoundSurvey(const WarrenLevel* level) {
  return new WarrenSoundSurvey(*level);
}

void warrenDestroySoundSurvey(WarrenSoundSurvey* survey) { delete survey; }

WarrenSoundListener* warrenCreateSoundListenerFrom(const WarrenSoundSurvey* survey) {
  return new WarrenSoundListener(*survey);
}

WarrenSoundListener* warrenCreateSoundListener(const WarrenLevel* level) {
  return new WarrenSoundListener(*level);
}

void warrenDestroySoundListener(WarrenSoundListener* listener) { delete listener; }

void warrenListen(WarrenSoundListener* listener, WarrenVec3 position, float range,
                  WarrenDoors doors, float doorCost) {
  listener->listen(fromC(position), range, fromC(doors), doorCost);
}

bool warrenHear(WarrenSoundListener* listener, WarrenVec3 source, WarrenSoundPath* path) {
  return deliver(listener->hear(fromC(source)), path);
}
