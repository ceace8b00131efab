// Between the lanes of a batch and single numbers.

constexpr size_t kLanes = Floats::kLanes;
constexpr size_t kBatches = 16 / kLanes;

inline Floats all(float value) { return Floats::of(value); }

inline float laneOf(Floats vector, size_t lane) {
  std::array<float, kLanes> lanes;
  store(vector, lanes.data());
  return lanes[lane];
}

inline LaneValues lanesOf(const Sixteen<Floats>& vectors) {
  LaneValues lanes;
  for (size_t batch = 0; batch < kBatches; ++batch) store(vectors[batch], &lanes[batch * kLanes]);
  return lanes;
}

/// Takes the lowest lane out of a mask.
inline size_t takeLane(unsigned& mask) {
  const int lane = std::countr_zero(mask);
  mask &= mask - 1;
  return size_t(lane);
}
