// The SVG page that a plan is drawn on: a title, a map with axes and a scale bar, and a legend.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/export/colour.hpp"
#include "compiler/export/section.hpp"

namespace warren {

struct Pen {
  Colour colour = 0;
  double width = 1;  ///< The width in pixels.
  bool isDashed = false;
};

/// The units and the axes in which a sheet is labelled.
struct SheetAxes {
  double unitsInMetre = 1;
  std::string_view unit = "m";
  bool isZUp = false;  ///< Its Y then runs up the page.
};

/// The map is seen from above, with X to the right and Z down. Points are in the level's
/// coordinates, and text may be anything. What is drawn later lies on top.
class Sheet {
 public:
  /// The map shows `extent`. Its axes are labelled in the source's coordinates, `origin` away.
  Sheet(const Boundsd& extent, Vec3d origin, const SheetAxes& axes);

  double metresPerPixel() const { return 1 / scale_; }

  void fill(std::span<const Polygon> pieces, Colour colour, std::string_view tooltip);
  /// `role` is the class of the path, for a style sheet or a script.
  void stroke(std::span<const CrossSection::Segment> lines, const Pen& pen, std::string_view role);
  /// Draws a ring round a point, with a label beside it.
  void pin(Vec3d point, const Pen& pen, std::string_view label);
  /// Writes text below a point and to its right.
  void caption(Vec3d point, std::string_view text);

  void explainRamp(std::span<const Colour> stops, std::string_view caption, std::string_view least,
                   std::string_view most);
  void explain(Colour fill, std::string_view meaning);
  void explain(const Pen& pen, std::string_view meaning);
  /// Writes text under the legend, on as many lines as it needs.
  void note(std::string_view text);

  std::string svg(std::string_view title, std::string_view subtitle) const;

 private:
  double pageX(double x) const;
  double pageY(double z) const;
  std::string place(Vec3d point) const;
  std::string axes() const;
  std::string scaleBar() const;
  void addLegendEntry(const std::string& symbol, double symbolWidth, std::string_view meaning);

  Boundsd extent_;
  Vec3d origin_;
  SheetAxes axes_;
  double scale_;  // pixels a metre
  std::string map_, legend_;
  double legendX_ = 0, legendY_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace warren
