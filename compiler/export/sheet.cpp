#include "compiler/export/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "compiler/support/text.hpp"

namespace warren {
namespace {

// The page's layout, in pixels.
constexpr double kPageWidth = 1100;
constexpr double kMargin = 60;
constexpr double kMapTop = 116;
constexpr double kMapWidth = kPageWidth - 2 * kMargin;
constexpr double kMostMapHeight = 980;
constexpr double kLineHeight = 26;
constexpr double kLetterWidth = 7.2;

constexpr std::string_view kStyle = R"(
text { font-size: 13px; font-family: "DejaVu Sans", Verdana, sans-serif; fill: #39414d }
path { stroke-linecap: round; stroke-linejoin: round }
.title { font-size: 26px; font-weight: bold; fill: #1c222b }
.tick { font-size: 11px; fill: #828b97 }
.middle { text-anchor: middle }
.end { text-anchor: end }
.label { font-weight: bold }
.halo { font-weight: bold; stroke: #fff; stroke-width: 4px; stroke-linejoin: round }
)";

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    if (c == '<' || c == '>' || c == '&')
      safe += fmt::format("&#{};", int(c));
    else
      safe += c;
    // XML forbids U+FFFE and U+FFFF, so they become U+FFFD.
    if (safe.ends_with("\xef\xbf\xbe") || safe.ends_with("\xef\xbf\xbf")) safe.back() = '\xbd';
  }
  return safe;
}

std::string textAt(double x, double y, std::string_view text, std::string_view style = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" class=\"{}\">{}</text>\n", x, y, style,
                     escaped(text));
}

std::string attributesOf(const Pen& pen) {
  return fmt::format(R"(fill="none" stroke="#{:06x}" stroke-width="{}"{})", pen.colour, pen.width,
                     pen.isDashed ? R"( stroke-dasharray="5 4")" : "");
}

std::string pathOf(std::string_view steps, const Pen& pen, std::string_view role) {
  return fmt::format("<path class=\"{}\" {} d=\"{}\"/>\n", role, attributesOf(pen), steps);
}

/// The largest of 1, 2 or 5 times a power of ten that is at most `limit`.
double roundLength(double limit) {
  const double power = std::pow(10, std::floor(std::log10(limit)));
  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

}  // namespace

Sheet::Sheet(const Boundsd& extent, Vec3d origin, const SheetAxes& axes)
    : extent_(extent),
      origin_(origin),
      axes_(axes),
      scale_(std::min(kMapWidth / extent.size().x, kMostMapHeight / extent.size().z)) {
  const double spare = kMapWidth / scale_ - extent.size().x;
  extent_.min.x -= spare / 2;
  extent_.max.x += spare / 2;
}

double Sheet::pageX(double x) const { return kMargin + (x - extent_.min.x) * scale_; }
double Sheet::pageY(double z) const { return kMapTop + (z - extent_.min.z) * scale_; }

std::string Sheet::place(Vec3d point) const {
  return fmt::format("{:.1f} {:.1f}", pageX(point.x), pageY(point.z));
}

void Sheet::fill(std::span<const Polygon> pieces, Colour colour, std::string_view tooltip) {
  std::string steps;
  for (const Polygon& piece : pieces) {
    if (areaOf(piece) * scale_ * scale_ < 0.2) continue;
    for (const Vec3d& corner : piece) steps += (&corner == &piece[0] ? 'M' : ' ') + place(corner);
    steps += 'z';
  }
  // The outline covers the seams that smoothing leaves between pieces.
  if (!steps.empty())
    map_ += fmt::format(
        "<path fill=\"#{0:06x}\" stroke=\"#{0:06x}\" d=\"{1}\"><title>{2}</title></path>\n", colour,
        steps, escaped(tooltip));
}

void Sheet::stroke(std::span<const CrossSection::Segment> lines, const Pen& pen,
                   std::string_view role) {
  // Detailed meshes put many lines on the same pixels.
  std::set<std::string> distinct;
  for (const CrossSection::Segment& line : lines)
    distinct.insert(fmt::format("M{} {}", place(line.from), place(line.to)));
  if (!distinct.empty()) map_ += pathOf(fmt::to_string(fmt::join(distinct, "")), pen, role);
}

void Sheet::pin(Vec3d point, const Pen& pen, std::string_view label) {
  const double x = pageX(point.x);
  const double y = pageY(point.z);
  for (const Pen& ring : {Pen{0xffffff, pen.width + 3}, pen})
    map_ +=
        fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"7\" {}/>\n", x, y, attributesOf(ring));
  const bool isAtRight = x + kLetterWidth * double(label.size() + 4) > kPageWidth - kMargin;
  for (const std::string style : {"halo", "label"})
    map_ += textAt(x + (isAtRight ? -13 : 13), y + 4.5, label, isAtRight ? style + " end" : style);
}

void Sheet::caption(Vec3d point, std::string_view text) {
  for (const std::string style : {"halo", "label"})
    map_ += textAt(pageX(point.x) + 5, pageY(point.z) + 15, text, style);
}

void Sheet::addLegendEntry(const std::string& symbol, double symbolWidth,
                           std::string_view meaning) {
  const double width = symbolWidth + 8 + kLetterWidth * double(meaning.size());
  if (legendX_ + width > kMapWidth) {
    legendX_ = 0;
    legendY_ += kLineHeight;
  }
  legend_ += fmt::format("<g transform=\"translate({:.0f} {:.0f})\">{}{}</g>\n", legendX_, legendY_,
                         symbol, textAt(symbolWidth + 8, 4.5, meaning));
  legendX_ += width + 20;
}

void Sheet::explainRamp(std::span<const Colour> stops, std::string_view caption,
                        std::string_view least, std::string_view most) {
  std::string symbol = "<linearGradient id=\"ramp\">";
  for (size_t i = 0; i < stops.size(); ++i)
    symbol += fmt::format(R"(<stop offset="{:.3f}" stop-color="#{:06x}"/>)",
                          double(i) / double(stops.size() - 1), stops[i]);
  symbol +=
      R"svg(</linearGradient><rect x="32" y="-7" width="240" height="14" fill="url(#ramp)"/>)svg";
  addLegendEntry(symbol + textAt(0, 4.5, least), 272, fmt::format("{} {}", most, caption));
  legendX_ = kMapWidth;
}

void Sheet::explain(Colour fill, std::string_view meaning) {
  addLegendEntry(fmt::format(R"(<rect y="-7" width="22" height="14" fill="#{:06x}"/>)", fill), 22,
                 meaning);
}

void Sheet::explain(const Pen& pen, std::string_view meaning) {
  addLegendEntry(pathOf("M0 0h22", pen, "key"), 22, meaning);
}

void Sheet::note(std::string_view text) {
  constexpr auto kMostBytes = size_t(kMapWidth / kLetterWidth);
  while (text.size() > kMostBytes) {
    // A line breaks at a space if there is one, and never within a character.
    size_t end = std::min(text.rfind(' ', kMostBytes), kMostBytes);
    while (end > 1 && (text[end] & 0xc0) == 0x80) --end;
    notes_.emplace_back(text.substr(0, std::max<size_t>(end, 1)));
    text = trimmed(text.substr(notes_.back().size()));
  }
  notes_.emplace_back(text);
}

std::string Sheet::axes() const {
  const double step = roundLength(200 / scale_ * axes_.unitsInMetre) / axes_.unitsInMetre;
  std::string steps;
  std::string labels;
  for (const int axis : {0, 2}) {
    const double first = std::ceil((extent_.min[axis] + origin_[axis]) / step);
    for (int line = 0; line <= int(extent_.size()[axis] / step); ++line) {
      const double value = (first + line) * step;
      Vec3d from = extent_.min;
      Vec3d to = extent_.max;
      from[axis] = to[axis] = value - origin_[axis];
      if (to[axis] > extent_.max[axis]) break;
      steps += fmt::format("M{} {}", place(from), place(to));
      const bool isY = axis == 2 && axes_.isZUp;
      const std::string label = fmt::format("{} {:.10g}", isY ? 'y' : "xyz"[axis],
                                            (isY ? -value : value) * axes_.unitsInMetre + 0);
      labels += axis == 0 ? textAt(pageX(from.x), kMapTop - 7, label, "tick middle")
                          : textAt(kMargin - 7, pageY(from.z) + 4, label, "tick end");
    }
  }
  return pathOf(steps, {0xdfe3e8}, "grid") + labels;
}

std::string Sheet::scaleBar() const {
  const double units = roundLength(220 / scale_ * axes_.unitsInMetre);
  const double metres = units / axes_.unitsInMetre;
  const double right = kPageWidth - kMargin;
  return pathOf(fmt::format("M{} 66v7h{:.1f}v-7", right, -metres * scale_), {0x39414d, 1.5},
                "scale") +
         textAt(right - metres * scale_ / 2, 64, fmt::format("{:g} {}", units, axes_.unit),
                "middle");
}

std::string Sheet::svg(std::string_view title, std::string_view subtitle) const {
  const double mapBottom = pageY(extent_.max.z);
  const double legendTop = mapBottom + 32;
  double bottom = legendTop + legendY_ + 8;
  std::string notes;
  for (const std::string& line : notes_) notes += textAt(kMargin, bottom += 22, line);
  const std::string frame = fmt::format(R"(x="{}" y="{}" width="{}" height="{:.1f}")", kMargin,
                                        kMapTop, kMapWidth, mapBottom - kMapTop);
  return fmt::format(
      R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height:.0f}" width="{width}" height="{height:.0f}">
<title>{title}</title>
<style>{style}</style>
<rect width="100%" height="100%" fill="#fff"/>
{heading}<rect {frame} fill="#eff1f4"/>
{axes}<clipPath id="frame"><rect {frame}/></clipPath>
<g id="map" clip-path="url(#frame)">
{map}</g>
<g id="legend" transform="translate({margin} {legendTop:.0f})">
{legend}</g>
{notes}</svg>
)svg",
      fmt::arg("width", kPageWidth), fmt::arg("height", bottom + 26),
      fmt::arg("title", escaped(title)), fmt::arg("style", kStyle),
      fmt::arg("heading",
               textAt(kMargin, 48, title, "title") + textAt(kMargin, 74, subtitle) + scaleBar()),
      fmt::arg("frame", frame), fmt::arg("axes", axes()), fmt::arg("map", map_),
      fmt::arg("margin", kMargin), fmt::arg("legendTop", legendTop), fmt::arg("legend", legend_),
      fmt::arg("notes", notes));
}

}  // namespace warren
