// The whole warren runtime.
#pragma once

#include "warren/character.hpp"
#include "warren/collision.hpp"
#include "warren/geometry/face.hpp"
#include "warren/geometry/plane.hpp"
#include "warren/geometry/transform.hpp"
#include "warren/geometry/triangle.hpp"
#include "warren/geometry/vector.hpp"
#include "warren/level.hpp"
#include "warren/parts.hpp"
#include "warren/sound.hpp"
#include "warren/source.hpp"
#include "warren/visibility.hpp"
#include "warren/volumes.hpp"
