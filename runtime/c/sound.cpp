#include "runtime/c/convert.hpp"

using namespace warren;

struct WarrenListener : SoundListener {
  using SoundListener::SoundListener;
};

WarrenListener* warrenCreateListener(const WarrenLevel* level) {
  return new WarrenListener(*level);
}

void warrenDestroyListener(WarrenListener* listener) { delete listener; }

void warrenListen(WarrenListener* listener, WarrenVec3 position, float range, WarrenDoors doors,
                  float doorCost) {
  listener->listen(fromC(position), range, fromC(doors), doorCost);
}

bool warrenHear(WarrenListener* listener, WarrenVec3 source, WarrenSoundPath* path) {
  return deliver(listener->hear(fromC(source)), path);
}
