// Choosing the part of a level to show. Points are in the source's coordinates.
#pragma once

#include "compiler/export/storeys.hpp"

namespace warren {

/// `number` counts from 1 for the lowest. Throws an InputError if there is no such storey.
size_t indexOfStorey(std::span<const Storey> storeys, uint32_t number);

/// Throws an InputError if the viewer is in no cell.
uint32_t cellOfViewer(const Level& level, Vec3d viewer);

/// For each cell, whether it reaches into the storey and may be seen by the viewer, if they are
/// given.
std::vector<bool> selectCells(const Level& level, std::optional<uint32_t> storey,
                              std::optional<Vec3d> viewer);

}  // namespace warren
