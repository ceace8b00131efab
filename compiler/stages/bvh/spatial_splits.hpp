// Several small boxes in place of one that is mostly empty.
#pragma once

#include "compiler/stages/bvh/binary_bvh.hpp"
#include "compiler/stages/bvh/packets.hpp"

namespace warren {

/// Returns boxes that together hold every packet, each with its packet's number. Most packets get
/// one box. A packet of long thin triangles that run aslant gets a chain of them.
std::vector<BvhItem> boxPackets(const Packets& packets);

}  // namespace warren
