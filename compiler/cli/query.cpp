// `warren query`: the runtime's answers as lines of JSON, in the source's coordinates.
#include <fmt/ranges.h>

#include <istream>
#include <nlohmann/json.hpp>
#include <ostream>
#include <utility>

#include "compiler/cli/commands.hpp"
#include "compiler/cli/json_output.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"
#include "warren/warren.hpp"

namespace warren {
namespace {

/// Takes the name that starts a line and is followed by `numbers` words. It may have spaces in it.
std::string_view takeName(std::string_view& text, size_t numbers) {
  std::vector<std::string_view> words;
  for (std::string_view rest = text, word; !(word = takeWord(rest)).empty();) words.push_back(word);
  if (words.size() <= numbers) return {};
  const std::string_view last = words[words.size() - numbers - 1];
  const std::string_view name(words[0].data(), last.data() + last.size());
  text.remove_prefix(size_t(name.data() + name.size() - text.data()));
  return name;
}

/// The name and the numbers of one line, taken in order.
class Arguments {
 public:
  Arguments(std::string_view text, std::string_view usage, Vec3d origin) : origin_(origin) {
    size_t wanted = 0;
    size_t optional = 0;
    for (std::string_view rest = usage, word; !(word = takeWord(rest)).empty();)
      (word.starts_with('[') ? optional : wanted) += word == "A" || word == "B" ? 3 : 1;
    if (usage.starts_with("NAME")) {
      --wanted;
      name_ = takeName(text, wanted);
      if (name_.empty()) throw InputError("expected {}", usage);
    }
    for (std::string_view word; !(word = takeWord(text)).empty();) {
      const auto number = toNumber<double>(word);
      if (!number || !(std::abs(*number) <= kLargest))
        throw InputError("\"{}\" is not a number from -1e9 to 1e9", word);
      numbers_.push_back(*number);
    }
    if (numbers_.size() < wanted || numbers_.size() > wanted + optional)
      throw InputError("expected {} numbers ({}), but found {}", wanted, usage, numbers_.size());
  }

  std::string_view name() const { return name_; }

  Vec3 offset() { return Vec3(Vec3d{numbers_[next_++], numbers_[next_++], numbers_[next_++]}); }

  float size() {
    if (numbers_[next_] < 0) throw InputError("{} must not be negative", numbers_[next_]);
    return float(numbers_[next_++]);
  }

  /// Takes a count, which may be left out and is then 0.
  uint32_t count() {
    const double number = next_ < numbers_.size() ? numbers_[next_++] : 0;
    if (number < 0 || number != std::floor(number))
      throw InputError("{} must be a whole number, from 0 up", number);
    return uint32_t(number);
  }

  Vec3 point() {
    const Vec3d point = Vec3d{numbers_[next_++], numbers_[next_++], numbers_[next_++]} - origin_;
    if (absolute(point)[longestAxis(point)] > kLargest)
      throw InputError("a point is more than 1e9 m from the level's origin");
    return Vec3(point);
  }

 private:
  static constexpr double kLargest = 1e9;

  Vec3d origin_;
  std::string_view name_;
  std::vector<double> numbers_;
  size_t next_ = 0;
};

Json cellOrNull(uint32_t cell) { return cell == kNone ? Json() : Json(cell); }

Vec3 upFor(Vec3 forward) {
  const bool isVertical = forward.x * forward.x + forward.z * forward.z < 1e-12F;
  return isVertical ? Vec3{0, 0, -1} : Vec3{0, 1, 0};
}

class Answerer {
 public:
  explicit Answerer(const Level& level) : level_(level), parts_(level), visible_(level) {}

  Json answer(std::string_view line) {
    struct QueryForm {
      std::string_view name, usage;
      std::optional<LevelContents> contents;
      Json (Answerer::*answer)(Arguments&);
    };
    using enum LevelContents;
    static constexpr auto kQueries = std::to_array<QueryForm>({
        {"locate", "A", Visibility, &Answerer::locate},
        {"ray", "A B", Collision, &Answerer::ray},
        {"sight", "A B", Collision, &Answerer::sight},
        {"sphere", "RADIUS A B", Collision, &Answerer::sphere},
        {"capsule", "RADIUS HALF_SEGMENT A B", Collision, &Answerer::capsule},
        {"box", "HX HY HZ A B", Collision, &Answerer::box},
        {"walk", "RADIUS HALF_SEGMENT A B", Collision, &Answerer::walk},
        {"pvs", "A", Visibility, &Answerer::pvs},
        {"view", "A B FOV_DEGREES [DRAW_COST]", Visibility, &Answerer::view},
        {"ortho", "A B HALF_SIZE [DRAW_COST]", Visibility, &Answerer::ortho},
        {"volumes", "A", {}, &Answerer::volumes},
        {"sound", "A B", All, &Answerer::sound},
        {"shut", "NAME", {}, &Answerer::shut},
        {"open", "NAME", {}, &Answerer::open},
        {"shift", "NAME X Y Z", {}, &Answerer::shift},
    });
    const std::string_view name = takeWord(line);
    const auto query = std::ranges::find(kQueries, name, &QueryForm::name);
    if (query == kQueries.end()) {
      std::array<std::string_view, kQueries.size()> names;
      std::ranges::transform(kQueries, names.begin(), &QueryForm::name);
      throw InputError("\"{}\" is no query; use one of {}", name, fmt::join(names, ", "));
    }
    if (query->contents) requireContents(level_, *query->contents, name);
    Arguments arguments(line, query->usage, level_.info().origin);
    return (this->*query->answer)(arguments);
  }

 private:
  Json locate(Arguments& arguments) {
    return {{"cell", cellOrNull(level_.locate(arguments.point()))}};
  }

  Json ray(Arguments& arguments) {
    const Vec3 from = arguments.point();
    const auto hit = castRay(parts_, from, arguments.point());
    if (!hit) return {{"hit", false}};
    Json json = describe(*hit, hit->t);
    json.update({{"u", shortest(hit->u)},
                 {"v", shortest(hit->v)},
                 {"side", hit->front ? "front" : "back"}});
    return json;
  }

  Json sight(Arguments& arguments) {
    const Vec3 from = arguments.point();
    return {{"clear", !isBlocked(parts_, from, arguments.point(), {.surfaces = Surfaces::Opaque})}};
  }

  Json sphere(Arguments& arguments) { return swept(Shape::sphere(arguments.size()), arguments); }

  Json capsule(Arguments& arguments) {
    const float radius = arguments.size();
    return swept(Shape::capsule(radius, {0, arguments.size(), 0}), arguments);
  }

  Json box(Arguments& arguments) {
    return swept(Shape::box({arguments.size(), arguments.size(), arguments.size()}), arguments);
  }

  Json walk(Arguments& arguments) {
    const Mover mover(parts_, {.radius = arguments.size(), .halfSegment = arguments.size()});
    const Vec3 from = arguments.point();
    const Move move = mover.move(from, arguments.point() - from);
    Json json = {{"position", inSource(move.position)}, {"grounded", move.ground.has_value()}};
    if (move.touched) json["touched"] = level_.objectName(move.touched->object);
    return json;
  }

  Json pvs(Arguments& arguments) {
    const uint32_t cell = level_.locate(arguments.point());
    visible_.setListing({});
    visible_.gather(cell);
    return describeVisible(cell, cell == kNone);
  }

  Json view(Arguments& arguments) {
    const Vec3 eye = arguments.point();
    const Vec3 forward = normalise(arguments.point() - eye);
    const auto frustum = Frustum::fromCamera(eye, forward, upFor(forward), arguments.size(), 1);
    if (!frustum) throw InputError("A and B must differ, and the angle be between 0 and 180");
    visible_.setListing({.drawCost = arguments.count()});
    visible_.gather(*frustum, parts_);
    return describeVisible(level_.locate(eye), false);
  }

  Json ortho(Arguments& arguments) {
    const Vec3 start = arguments.point();
    const Vec3 way = arguments.point() - start;
    const float half = arguments.size();
    const Vec3 forward = normalise(way);
    const Vec3 right = normalise(cross(forward, upFor(forward)));
    const Mat4 view = Mat4::fromAxes(right, cross(right, forward), -forward, start).rigidInverse();
    visible_.setListing({.drawCost = arguments.count()});
    if (!visible_.gatherView(Mat4::scaling({1 / half, 1 / half, -1 / length(way)}) * view,
                             DepthRange::ZeroToOne, parts_))
      throw InputError("A and B must differ, and the half size be more than 0");
    return describeVisible(level_.locate(start), false);
  }

  Json volumes(Arguments& arguments) {
    std::vector<uint32_t> found(level_.info().volumes);
    found.resize(volumesAt(level_, arguments.point(), found).count);
    Json names = Json::array();
    for (const uint32_t volume : found) names.push_back(level_.volume(volume).name);
    return {{"volumes", names}};
  }

  Json sound(Arguments& arguments) {
    const Vec3 ears = arguments.point();
    const Vec3 source = arguments.point();
    if (!listener_) listener_.emplace(level_);
    if (std::exchange(ears_, ears) != ears)
      listener_->listen(ears, SoundListener::kEndless, parts_);
    const auto path = listener_->hear(source);
    if (!path) return {{"distance", nullptr}};
    Json doors = Json::array();
    for (const uint32_t door : path->doors) doors.push_back(level_.doorName(door));
    return {{"distance", shortest(path->distance)},
            {"from", inSource(path->from)},
            {"towards", inSource(path->towards)},
            {"doors", doors}};
  }

  Json shut(Arguments& arguments) {
    return changeParts(arguments.name(), true, [&](uint32_t door) { parts_.place(door); });
  }

  Json open(Arguments& arguments) {
    return changeParts(arguments.name(), true, [&](uint32_t door) { parts_.switchOff(door); });
  }

  Json shift(Arguments& arguments) {
    const Mat4 placement = Mat4::translation(arguments.offset());
    return changeParts(arguments.name(), false,
                       [&](uint32_t part) { parts_.place(part, placement); });
  }

  /// Calls `change(part)` for each part of a name, and answers with their numbers.
  template <class Change>
  Json changeParts(std::string_view name, bool onlyDoors, Change change) {
    const LevelInfo& info = level_.info();
    if (info.parts < info.doors)
      throw InputError("this level is from before doors were parts; compile it again");
    Json changed = Json::array();
    for (uint32_t part = 0; part < (onlyDoors ? info.doors : info.parts); ++part) {
      if (level_.part(part).name != name) continue;
      change(part);
      changed.push_back(part);
    }
    if (changed.empty())
      throw InputError("no {} is named \"{}\"; `warren info` lists them",
                       onlyDoors ? "door" : "part", name);
    ears_.reset();
    return {{"parts", changed}};
  }

  Json swept(const Shape& shape, Arguments& arguments) const {
    const Vec3 from = arguments.point();
    const auto hit = sweep(parts_, shape, from, arguments.point());
    if (!hit) return {{"hit", false}};
    Json json = describe(*hit, hit->t);
    json.update({{"started_inside", hit->startedInside}, {"depth", shortest(hit->depth)}});
    return json;
  }

  Json inSource(Vec3 point) const { return toJson(shortest(point) + level_.info().origin); }

  Json describe(const SurfacePoint& hit, float t) const {
    Json json = {{"hit", true},
                 {"t", shortest(t)},
                 {"point", inSource(hit.point)},
                 {"normal", toJson(shortest(hit.normal))},
                 {"triangle", hit.triangle},
                 {"object", level_.objectName(hit.object)},
                 {"material", level_.materialName(hit.material)}};
    if (hit.part != kNone) json["part"] = hit.part;
    return json;
  }

  /// The draw order's ranges, turned into ranges of the triangles' own numbers.
  Json describeVisible(uint32_t cell, bool listsEveryNumber) const {
    std::vector<uint32_t> objects(visible_.objects().begin(), visible_.objects().end());
    std::ranges::sort(objects);
    if (level_.info().contents != LevelContents::All)
      return {{"cell", cellOrNull(cell)}, {"objects", objects}};
    std::vector<bool> isListed(level_.info().triangles, listsEveryNumber);
    std::vector<DrawRange> draws(visible_.ranges().begin(), visible_.ranges().end());
    for (const uint32_t index : visible_.parts())
      if (const Part part = level_.part(index); !part.isDoor)
        draws.insert(draws.end(), part.ranges.begin(), part.ranges.end());
    for (const DrawRange& range : draws)
      for (uint32_t triangle : level_.drawMesh().triangles.subspan(range.first, range.count))
        isListed[triangle] = true;
    std::vector<std::array<uint32_t, 2>> ranges;
    for (uint32_t triangle = 0; triangle < isListed.size(); ++triangle) {
      if (!isListed[triangle]) continue;
      if (ranges.empty() || ranges.back()[1] + 1 != triangle) ranges.push_back({triangle, 0});
      ranges.back()[1] = triangle;
    }
    return {{"cell", cellOrNull(cell)},
            {"triangles", ranges},
            {"draws", draws.size()},
            {"objects", objects}};
  }

  const Level& level_;
  Parts parts_;
  VisibleSet visible_;
  std::optional<SoundListener> listener_;  // made when it is first needed
  std::optional<Vec3> ears_;               // where the listener last stood
};

/// The next line without its LF, which is valid until `buffer` is used again. Of a line that is too
/// long, it skips the rest and throws an InputError.
std::string_view readQueryLine(std::istream& questions, std::vector<char>& buffer) {
  buffer.resize(kMaxQueryBytes + 1);  // getline() adds a zero byte.
  questions.getline(buffer.data(), std::streamsize(buffer.size()));
  if (questions.fail() && !questions.bad()) {
    questions.clear();
    questions.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    throw InputError("the line is longer than the limit of {} bytes", kMaxQueryBytes);
  }
  const bool tookLineEnd = questions.good();
  return {buffer.data(), size_t(questions.gcount()) - (tookLineEnd ? 1 : 0)};
}

}  // namespace

ExitStatus answerQueries(const Level& level, std::istream& questions, std::ostream& answers) {
  Answerer answerer(level);
  ExitStatus status = ExitStatus::Done;
  std::vector<char> buffer;
  while (answers && questions.peek() != std::istream::traits_type::eof()) {
    Json answer;
    try {
      answer = answerer.answer(decodeText(std::string(readQueryLine(questions, buffer))));
    } catch (const InputError& error) {
      answer = {{"error", error.what()}};
      status = ExitStatus::Failed;
    }
    answers << jsonText(answer, -1) << std::flush;
  }
  if (questions.bad()) throw InputError("standard input cannot be read");
  return status;
}

}  // namespace warren
