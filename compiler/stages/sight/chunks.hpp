// The draw order, in chunks of neighbouring, like-facing triangles that are listed together.
#pragma once

#include "compiler/stages/cells/cells.hpp"
#include "compiler/stages/sight/silhouette.hpp"

namespace warren {

/// The part of a chunk that lies in one cell, in frame coordinates.
struct ChunkPart {
  LaneBox bounds;
  LaneBox normals;  // holds the unit normal of every side that is seen
  uint32_t chunk;
};

struct Chunks {
  std::vector<uint32_t> drawOrder;    // all triangles, the drawn ones first
  std::vector<format::Chunk> chunks;  // and one more that ends the last
  std::vector<std::vector<ChunkPart>> byCell;
  std::vector<uint32_t> loose;  // listed from everywhere

  uint32_t size() const { return uint32_t(chunks.size() - 1); }
  uint32_t trianglesIn(uint32_t chunk) const {
    return chunks[chunk + 1].firstSlot - chunks[chunk].firstSlot;
  }
};

Chunks makeChunks(const Space& space, const Cells& cells, Progress& progress);

}  // namespace warren
