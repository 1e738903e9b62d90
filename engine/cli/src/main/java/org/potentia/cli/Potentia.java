package org.potentia.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntSupplier;
import org.potentia.internal.lanes.NoRoomError;
import org.potentia.internal.model.Messages;
import org.potentia.internal.store.RunFailure;
import org.potentia.internal.table.AlignedText;
import org.potentia.model.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top command: finds the subcommand, and turns failures into messages and exit statuses. */
@Command(
    name = "potentia",
    description = "Measures POWER: optimal value averaged over a distribution of reward functions.",
    footer = "%nExample: potentia help estimate",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = true,
    versionProvider = Potentia.Version.class)
public final class Potentia {
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;
  private static final int INTERRUPTED = 130;

  /** In the order of the help text. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          EstimateCommand.class,
          OptionsCommand.class,
          CompareCommand.class,
          PairCommand.class,
          SweepCommand.class,
          StatusCommand.class,
          ReportCommand.class,
          RolloutCommand.class,
          BenchCommand.class,
          InspectCommand.class,
          BeliefsCommand.class,
          ConvertCommand.class,
          GenerateCommand.class,
          CompletionCommand.class,
          CommandLine.HelpCommand.class);

  private Potentia() {}

  /** Runs a command and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    int status;
    try {
      CommandLine line = commandLine(args.length == 0 ? "" : args[0]).setOut(out).setErr(err);
      if (args.length == 0) {
        line.usage(err);
      }
      status = args.length == 0 ? BAD_INPUT : line.execute(args);
    } catch (NoRoomError e) {
      status = fail(err, BAD_INPUT, String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      status =
          fail(
              err,
              FAILED,
              "out of memory ("
                  + e.getMessage()
                  + "); give Java a larger heap, as in POTENTIA_JAVA_OPTS=-Xmx16g, or use fewer --threads");
    }
    if (out.checkError() && status == 0) {
      status = fail(err, FAILED, "could not write all results to standard output");
    }
    err.flush();
    return status;
  }

  /** The parser of every command. */
  static CommandLine commandLine() {
    return commandLine("help");
  }

  /**
   * The parser for arguments that start with this word. Reading a command's options by reflection
   * is slow, so the other commands get only a name and a description.
   */
  private static CommandLine commandLine(String word) {
    var line = new CommandLine(new Potentia());
    for (Class<?> type : COMMANDS) {
      Command about = type.getAnnotation(Command.class);
      if (word.equals("help") || word.equals(about.name())) {
        // A command's model transformer runs only if it is made as a command line of its own.
        line.addSubcommand(new CommandLine(type));
      } else if (!isCommand(word)) {
        CommandSpec summary = CommandSpec.create();
        summary.usageMessage().header(about.header()).description(about.description());
        line.addSubcommand(about.name(), summary);
      }
    }
    return configured(line);
  }

  private static boolean isCommand(String word) {
    return COMMANDS.stream()
        .anyMatch(type -> type.getAnnotation(Command.class).name().equals(word));
  }

  /** Sets how options are read, and how failures are explained. */
  private static CommandLine configured(CommandLine line) {
    var sections = new LinkedHashMap<>(line.getHelpSectionMap());
    sections.put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, new HelpBySubject());
    return TableOptions.readingNumbers(line)
        .setHelpSectionMap(sections)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionStrategy(Potentia::execute)
        .setParameterExceptionHandler((e, _) -> explainUsage(e))
        .setExecutionExceptionHandler((e, command, _) -> explain(e, command.getErr()));
  }

  private static int execute(ParseResult parsed) {
    IntSupplier work = () -> new RunLast().execute(parsed);
    for (Object mixin : parsed.asCommandLineList().getLast().getMixins().values()) {
      if (mixin instanceof Output output) {
        return output.watching(work);
      }
    }
    return work.getAsInt();
  }

  private static int explainUsage(ParameterException e) {
    CommandLine command = e.getCommandLine();
    String remedy =
        e instanceof UnmatchedArgumentException unmatched && !unmatched.getSuggestions().isEmpty()
            ? "did you mean " + unmatched.getSuggestions().getFirst() + "?"
            : "see '" + command.getCommandSpec().qualifiedName() + " --help'";
    return fail(
        command.getErr(),
        BAD_INPUT,
        String.valueOf(e.getMessage()).replaceFirst("\\.$", "") + "; " + remedy);
  }

  private static int explain(Exception e, PrintWriter err) throws Exception {
    return switch (e) {
      case BadInputException bad -> fail(err, BAD_INPUT, String.valueOf(bad.getMessage()));
      case CancellationException _ -> INTERRUPTED;
      case UncheckedIOException io when io.getCause() != null -> explain(io.getCause(), err);
      case IOException io -> fail(err, FAILED, RunFailure.reason(io));
      default -> throw e;
    };
  }

  private static int fail(PrintWriter err, int status, String message) {
    err.println("potentia: " + AlignedText.printable(Messages.shortened(message)));
    return status;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"potentia " + Potentia.class.getPackage().getImplementationVersion()};
    }
  }
}
