// The command line: its grammar, its help and its exit status.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <iostream>
#include <optional>

#include "compiler/cli/commands.hpp"
#include "compiler/cli/json_output.hpp"
#include "compiler/cli/picture_commands.hpp"
#include "compiler/cli/standard_streams.hpp"
#include "compiler/cli/terminal.hpp"
#include "compiler/cli/watch.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Accepts the name of a file that has one of the extensions.
CLI::Validator hasExtension(const std::vector<std::string>& extensions) {
  auto check = [extensions](const std::string& name) {
    const bool isKnown = std::ranges::count(extensions, extensionOf(name)) > 0;
    return isKnown ? "" : "the name must end in " + CLI::detail::join(extensions, " or ");
  };
  return {check, ""};
}

/// Words are UTF-8. On Windows, a path that was made of a plain string would take them otherwise.
CLI::Option* addPathOption(CLI::App& command, const char* flag, std::filesystem::path& path,
                           const char* help) {
  auto read = [&path](const std::string& word) { path = pathFromUtf8(word); };
  return command.add_option_function<std::string>(flag, read, help);
}

CLI::Option* addFileOption(CLI::App& command, const char* flag, std::filesystem::path& path,
                           const char* help) {
  return addPathOption(command, flag, path, help)
      ->type_name("FILE")
      ->check([](const std::string& name) { return name.empty() ? "the file name is empty" : ""; });
}

/// Adds a flag that takes a word. A word that its field refuses is wrong usage.
CLI::Option* addFieldOption(CLI::App& command, const std::string& flag, const Field& field,
                            const std::string& help) {
  auto read = [flag, readFlag = field.readFlag](const CLI::results_t& words) {
    try {
      readFlag(words);
    } catch (const InputError& error) {
      throw CLI::ValidationError(flag, error.what());
    }
    return true;
  };
  CLI::Option* option =
      command.add_option(flag, CLI::callback_t(read), help)->type_name(field.form);
  return field.isList ? option->take_all() : option;
}

/// Adds --config, and then the flags of the settings. CLI11 runs options in the order in which they
/// were added, so a flag overrides the file wherever it stands on the command line.
void addSettings(CLI::App& command, std::filesystem::path& configFile, Config& config,
                 const std::vector<Setting>& settings) {
  auto readFile = [&configFile, &config](const std::string& word) {
    if (word.empty()) throw CLI::ValidationError("--config", "the file name is empty");
    configFile = pathFromUtf8(word);
    config = readConfig(configFile);
  };
  command
      .add_option_function<std::string>("--config", readFile,
                                        "Settings in JSON, which flags override")
      ->type_name("FILE");
  for (const Setting& setting : settings) {
    if (setting.flag.empty()) continue;
    const std::string flag(setting.flag);
    const std::string help(setting.help);
    const Field& field = setting.field;
    CLI::Option* option = field.onOrOff ? command.add_flag(flag, *field.onOrOff, help)
                                        : addFieldOption(command, flag, field, help);
    option->group("Settings")->default_str(field.defaultWord);
  }
}

/// Add this before the settings, so that the watch has begun if their file turns out to be bad.
void addWatch(CLI::App& command, CompileJob& job, std::optional<Watch>& watch) {
  auto begin = [&command, &job, &watch] {
    watch.emplace();
    job.onLookup = [&watch](const std::filesystem::path& path) { watch->add(path); };
    for (const std::filesystem::path& mesh : job.meshes) watch->add(mesh);
    for (const std::string& file : command.get_option("--config")->results())
      watch->add(pathFromUtf8(file));
  };
  command.add_flag_callback("--watch", begin, "Compile again whenever an input is saved");
}

void addCompile(CLI::App& app, ExitStatus& status, std::optional<Watch>& watch) {
  CLI::App& command = *app.add_subcommand("compile", "Compile meshes into a level");
  const auto job = std::make_shared<CompileJob>();
  job->pictureLeaks = pictureOfLeaks;
  auto readMeshes = [&meshes = job->meshes](const std::vector<std::string>& words) {
    std::ranges::transform(words, back_inserter(meshes), pathFromUtf8);
  };
  command
      .add_option_function<std::vector<std::string>>(
          "MESH", readMeshes, "glTF, GLB, FBX, OBJ, Collada, PLY, STL, 3DS, IFC or .map")
      ->required()
      ->type_name("");
  addFileOption(command, "-o,--output", job->output, "The level to write")->required();
  addFileOption(command, "--report", job->report, "Write leaks, warnings and times as JSON");
  addFileOption(command, "--depfile", job->depfile, "Name every file read, for Make or Ninja");
  addFileOption(command, "--leaks", job->leaks,
                "Show the holes: a .glb, an .obj, an .svg plan or a .pts for TrenchBroom")
      ->check(hasExtension({".glb", ".obj", ".svg", ".pts"}));
  addFileOption(command, "--mesh", job->mapMesh,
                "Write a .map as a textured .glb that matches the level")
      ->check(hasExtension({".glb"}));
  command.add_flag("--require-sealed", job->requireSealed, "On a leak, stop with status 3");
  command.add_flag("--warnings-as-errors", job->warningsAsErrors,
                   "On a warning, stop with status 1");
  command.add_flag("-q,--quiet", job->quiet, "Print nothing unless the compile fails");
  addWatch(command, *job, watch);
  addSettings(command, job->configFile, job->config, settingsOf(job->config));
  addFieldOption(command, "--threads",
                 numberField(job->config.compile.threads, CompileSettings::kThreadRange),
                 "The most threads to use. The default, 0, uses every core");
  command.footer(R"(Examples:
  warren compile castle.glb -o castle.wrn
  warren compile walls.obj props.obj -o map.wrn --scale 0.01 --up z --vis fast
  warren compile castle.glb -o castle.wrn --seed=0,1,0 --require-sealed --report castle.json
  warren compile castle.glb -o castle.wrn --require-sealed --leaks holes.glb
  warren compile castle.glb -o castle.wrn --warnings-as-errors --allow door-closes-nothing:Hatch
  warren compile e1m1.map -o e1m1.wrn --leaks e1m1.pts
  warren compile e1m1.map -o e1m1.wrn --mesh e1m1.glb --game-folder quake/id1 --watch)");
  command.callback([job, &status] { status = runCompile(*job); });
}

/// A command whose first argument is a level, which it passes to `run`.
template <class Run>
CLI::App& addLevelCommand(CLI::App& app, const char* name, const char* summary, const Run& run) {
  CLI::App& command = *app.add_subcommand(name, summary);
  const auto path = std::make_shared<std::filesystem::path>();
  addPathOption(command, "LEVEL", *path, "A .wrn file")->required()->type_name("");
  command.callback([path, run] { run(*path); });
  return command;
}

void addInfo(CLI::App& app) {
  const auto asJson = std::make_shared<bool>();
  addLevelCommand(app, "info", "Describe a level",
                  [asJson](const auto& path) {
                    const Level level = openLevel(path);
                    std::cout << (*asJson ? infoJson(level) : infoTable(level));
                  })
      .footer("Example:\n  warren info castle.wrn --json")
      ->add_flag("--json", *asJson, "Print one JSON object");
}

void addQuery(CLI::App& app, ExitStatus& status) {
  addLevelCommand(app, "query", "Answer queries from standard input, one a line, in JSON",
                  [&status](const auto& path) {
                    status = answerQueries(openLevel(path), std::cin, std::cout);
                    // The std::cin of libc++ takes an error for the end, but the C stream under it
                    // knows.
                    if (std::ferror(stdin) != 0) throw InputError("standard input cannot be read");
                  })
      .footer(R"(Queries, where A and B are three numbers each:
  locate A                         the cell at a point
  ray A B                          the first hit on a segment
  sphere RADIUS A B                the first contact of a moving shape
  capsule RADIUS HALF_SEGMENT A B
  box HX HY HZ A B
  walk RADIUS HALF_SEGMENT A B     one move of a character
  pvs A                            the triangles that may be seen from A's cell
  view A B FOV_DEGREES [COST]      those that a camera at A, looking at B, may see, with
                                   up to COST spare triangles drawn to save a draw call
  ortho A B HALF_SIZE [COST]       the same for parallel rays from a square round A, to B
  volumes A                        the names of the volumes that hold a point
  sound A B                        the length of the way through the air from B to A

Example:
  echo "ray 0 1 0  0 1 -50" | warren query castle.wrn)");
}

void addViewerOption(CLI::App& command, std::optional<Vec3d>& viewer, const char* help) {
  auto read = [&viewer](std::span<const std::string> words) { viewer = parsePoint(words[0]); };
  addFieldOption(command, "--from", {.form = "X,Y,Z", .readFlag = read}, help);
}

void addExport(CLI::App& app) {
  const auto job = std::make_shared<ExportJob>();
  CLI::App& command =
      *app.add_subcommand("export", "Write cells, portals and doors for a modelling tool");
  addPathOption(command, "LEVEL", job->level, "A .wrn file")->required()->type_name("");
  addFileOption(command, "-o,--output", job->output,
                "The .glb or .obj to write, or a .prt of the portals for TrenchBroom")
      ->required()
      ->check(hasExtension({".glb", ".obj", ".prt"}));
  command.add_option("--storey", job->storey, "Only this storey, from 1 for the lowest")
      ->type_name("N");
  addViewerOption(command, job->viewer, "Only what may be seen from this point");
  addSettings(command, job->configFile, job->config, unitAndAxisSettingsOf(job->config.import));
  command.footer(R"(Give the settings that the level was compiled with, to lie over its source.

Examples:
  warren export castle.wrn -o cells.glb
  warren export castle.wrn -o hall.glb --from=0,1.7,11
  warren export map.wrn -o cells.obj --scale 0.01 --up z
  warren export e1m1.wrn -o e1m1.prt)");
  command.callback([job] { runExport(*job); });
}

void addPlan(CLI::App& app) {
  const auto job = std::make_shared<PlanJob>();
  CLI::App& command = addLevelCommand(app, "plan", "Draw one storey from above, as SVG",
                                      [job](const auto& path) { runPlan(path, *job); });
  addFileOption(command, "-o,--output", job->output, "The .svg to write")
      ->required()
      ->check(hasExtension({".svg"}));
  command.add_option("--storey", job->storey, "From 1 for the lowest; by default, the largest")
      ->type_name("N");
  addViewerOption(command, job->viewer, "Show the PVS from this point, in place of the heat map");
  addFileOption(command, "--report", job->report, "Also draw the leaks in this compile report");
  command.footer(R"(Examples:
  warren plan castle.wrn -o plan.svg
  warren plan castle.wrn -o upstairs.svg --storey 2 --report castle.json
  warren plan castle.wrn -o pvs.svg --from=0,1.7,11)");
}

void addDefaults(CLI::App& app) {
  app.add_subcommand("defaults", "Print a settings file with every key at its default")
      ->footer("Example:\n  warren defaults > castle.json")
      ->callback([] { std::cout << defaultConfigText(); });
}

/// Fills `watch` if the command is to be run again when its inputs change.
ExitStatus run(int argc, char** argv, std::optional<Watch>& watch) {
  CLI::App app("Compiles meshes into levels with cells, portals, visibility and collision.",
               "warren");
  app.set_version_flag("--version", "warren " WARREN_VERSION);
  app.require_subcommand(0, 1);
  app.footer(R"(Examples:
  warren compile castle.glb -o castle.wrn
  warren info castle.wrn
  warren plan castle.wrn -o plan.svg
  warren compile --help

Exit status: 0 done, 1 bad input or a failed write, 2 wrong usage, 3 a leak under --require-sealed.)");
  ExitStatus status = ExitStatus::Done;
  addCompile(app, status, watch);
  addInfo(app);
  addQuery(app, status);
  addExport(app);
  addPlan(app);
  addDefaults(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    watch.reset();
    app.exit(request);
    return ExitStatus::Done;
  } catch (const CLI::ParseError& error) {
    watch.reset();
    tell(fmt::format("warren: {}; see --help", error.what()));
    return ExitStatus::WrongUsage;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return ExitStatus::WrongUsage;
  }
  if (!std::cout.flush()) throw InputError("standard output cannot be written");
  return status;
}

}  // namespace
}  // namespace warren

int main(int argc, char** argv) {
  warren::prepareStandardStreams();
  // Each round reads the command line anew, so that its flags override a changed settings file.
  for (;;) {
    std::optional<warren::Watch> watch;
    const warren::ExitStatus status =
        warren::runAndTellErrors([&] { return warren::run(argc, argv, watch); });
    if (!watch) return int(status);
    warren::tell("watching for changes; Ctrl-C stops");
    watch->waitForChange();
  }
}
