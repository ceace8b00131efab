// The entities of an IFC, in the text form of ISO 10303-21.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace warren::ifc {

/// One statement, such as `#20=IFCWALL('id',#14,'Wall');`. It points into the file's text.
struct Entity {
  std::string_view type;       ///< In capitals, such as "IFCWALL".
  std::string_view arguments;  ///< All that follows the opening bracket.

  /// One argument, without the blanks round it. It is empty if there are too few.
  std::string_view argument(size_t index) const;
  /// An argument without its quotes. It is empty if it is no string.
  std::string_view text(size_t index) const;
};

using Entities = std::map<uint64_t, Entity>;

struct Contents {
  Entities entities;
  std::string_view schema;  ///< Such as "IFC2X3".
};

/// `text` must outlive the result. Its comments become blanks.
Contents parse(std::string& text);

/// The numbers of the entities that some arguments refer to, in order.
std::vector<uint64_t> referencesIn(std::string_view arguments);

}  // namespace warren::ifc
