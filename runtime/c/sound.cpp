#include "runtime/c/convert.hpp"

using namespace warren;

struct WarrenSoundListener : SoundListener {
  using SoundListener::SoundListener;
};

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
