// A row of small plans, as SVG. Each shows the slice of the scene at eye height, from above.
#pragma once

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "warren/geometry/face.hpp"

namespace figures {

using warren::Planed;
using warren::Vec3d;
using Points = std::vector<Vec3d>;

inline constexpr double kEyeHeight = 1.5;
inline constexpr warren::Boundsd kPaper{{-0.8, -1, -0.8}, {8.8, 4, 7.8}};

/// The part of a polygon that is in front of a plane.
inline Points clip(const Points& polygon, const Planed& plane) {
  Points front;
  splitFace(
      polygon, plane, 1e-9, [&](Vec3d corner) { front.push_back(corner); }, [](Vec3d) {});
  return front;
}

class Figure {
 public:
  /// What is drawn next goes in a new plan.
  void panel(const std::string& caption) {
    body_ << (panels_ == 0 ? "" : "</svg>\n") << "<text x='" << (panels_ + 0.5) * kWidth << "' y='"
          << kHeight + 16 << "' text-anchor='middle'>" << caption << "</text>\n<svg x='"
          << panels_ * kWidth + 4 << "' width='" << kWidth - 8 << "' height='" << kHeight
          << "' viewBox='" << kPaper.min.x << ' ' << kPaper.min.z << ' ' << kPaper.size().x << ' '
          << kPaper.size().z << "'>\n";
    ++panels_;
  }

  void fill(const Points& polygon, const char* colour, double opacity = 1) {
    if (polygon.size() < 3) return;
    body_ << "<polygon fill='" << colour << "' stroke='" << colour << "' opacity='" << opacity
          << "' stroke-width='.02' points='";
    for (const Vec3d corner : polygon)
      body_ << rounded(corner.x) << ',' << rounded(corner.z) << ' ';
    body_ << "'/>\n";
  }

  /// An upright polygon, which is a line from above.
  void stroke(const Points& polygon, const char* colour, double width) {
    if (polygon.empty()) return;
    const auto [from, to] = std::ranges::minmax(polygon, {}, [](Vec3d p) { return p.x + 2 * p.z; });
    body_ << "<path stroke='" << colour << "' stroke-width='" << width << "' d='M"
          << rounded(from.x) << ' ' << rounded(from.z) << 'L' << rounded(to.x) << ' '
          << rounded(to.z) << "'/>\n";
  }

  void dot(Vec3d point) {
    body_ << "<circle r='.16' cx='" << point.x << "' cy='" << point.z << "'/>\n";
  }

  void save(const std::string& path) const {
    std::ofstream(path) << "<svg xmlns='http://www.w3.org/2000/svg' width='" << panels_ * kWidth
                        << "' height='" << kHeight + 26
                        << "' font-family='sans-serif' font-size='13'>\n"
                        << "<rect width='100%' height='100%' fill='#fff'/>\n"
                        << body_.str() << "</svg>\n</svg>\n";
  }

 private:
  // In pixels.
  static constexpr double kWidth = 220;
  static constexpr double kHeight = 196;

  static double rounded(double metres) { return std::round(metres * 100) / 100 + 0; }

  std::ostringstream body_;
  double panels_ = 0;
};

}  // namespace figures
