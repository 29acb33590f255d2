package dev.aragonite.cli;

import dev.aragonite.analysis.Profile;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.cli.output.Terminal;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.lineage.Lineage;
import dev.aragonite.lineage.LineageFormats;
import dev.aragonite.lineage.Pipeline;
import dev.aragonite.lineage.PipelineFormats;
import dev.aragonite.lineage.SourceColumn;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code aragonite lineage}. */
@Command(
    name = "lineage",
    description =
        "Prints the table columns that each result column, or each column written, comes from.")
final class LineageCommand extends StatementCommand {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (the default); json, for OpenLineage's column-lineage facet, one to a line; or one graph of all the statements: dot, mermaid or html.")
  private Format format = Format.TEXT;

  @Option(
      names = "--upstream",
      paramLabel = "TABLE.COLUMN",
      description = "Show only where this column comes from, across the statements.")
  private @Nullable String upstream;

  @Option(
      names = "--downstream",
      paramLabel = "TABLE.COLUMN",
      description = "Show only what depends on this column, across the statements.")
  private @Nullable String downstream;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "The tables' namespace in the JSON. By default: aragonite.")
  private String namespace = "aragonite";

  private enum Format {
    TEXT,
    JSON,
    DOT,
    MERMAID,
    HTML
  }

  @Override
  boolean readsDefinitions(Profile profile) {
    return profile != Profile.SPARK;
  }

  @Override
  int run(Session session) {
    if (upstream != null && downstream != null) {
      throw new MisuseException("give --upstream or --downstream, not both");
    }
    boolean isOneGraph =
        format == Format.HTML
            || (session.statementCount() > 1 && (format == Format.DOT || format == Format.MERMAID));
    if (upstream != null || downstream != null || isOneGraph) {
      printPipeline(session);
    } else {
      session.forEachStatement(statement -> print(session, statement));
    }
    return session.exitStatus();
  }

  private void print(Session session, ScriptStatement statement) throws SQLException {
    session.analyze(statement).lineages().forEach(lineage -> print(session, statement, lineage));
  }

  private void print(Session session, ScriptStatement statement, Lineage lineage) {
    if (lineage.isEmpty()) {
      return;
    }
    if (format == Format.TEXT && session.statementCount() > 1) {
      String output =
          lineage.output() == null ? "" : " writes " + String.join(".", lineage.output());
      session.print("== " + Terminal.printable(statement.place() + output) + " ==\n");
    }
    session.print(
        switch (format) {
          case JSON ->
              LineageFormats.openLineage(
                      lineage, namespace, statement.script().name(), statement.line())
                  + "\n";
          case DOT -> LineageFormats.graph(lineage).toDot();
          case MERMAID -> LineageFormats.graph(lineage).toMermaid();
          default -> Terminal.printable(LineageFormats.text(lineage));
        });
  }

  private void printPipeline(Session session) {
    Pipeline pipeline = new Pipeline();
    session.forEachStatement(
        statement -> pipeline.add(session.analyze(statement).plan(), statement.place()));
    List<Pipeline.Link> links = pipeline.links();
    if (upstream != null) {
      links = pipeline.upstream(find(pipeline, "--upstream", upstream));
    } else if (downstream != null) {
      links = pipeline.downstream(find(pipeline, "--downstream", downstream));
    }
    session.print(
        switch (format) {
          case TEXT -> Terminal.printable(PipelineFormats.text(links));
          case JSON -> PipelineFormats.json(links);
          case DOT -> PipelineFormats.graph(links).toDot();
          case MERMAID -> PipelineFormats.graph(links).toMermaid();
          case HTML ->
              PipelineFormats.page(
                  upstream == null && downstream == null ? pipeline.columns() : List.of(), links);
        });
  }

  private static List<SourceColumn> find(Pipeline pipeline, String option, String name) {
    List<SourceColumn> found = pipeline.find(name);
    List<String> names = found.stream().map(Pipeline::plainName).distinct().toList();
    if (names.size() > 1) {
      throw new MisuseException(option + ": '" + name + "' could be " + String.join(" or ", names));
    } else if (names.isEmpty()) {
      int parts = name.split("\\.", -1).length;
      String suggestion =
          Suggestions.didYouMean(
              name, pipeline.columns().stream().map(column -> lastParts(column, parts)).toList());
      throw new MisuseException(
          option
              + ": no statement reads or writes '"
              + name
              + "'"
              + (suggestion == null ? "" : ". " + suggestion));
    }
    return found;
  }

  private static String lastParts(SourceColumn column, int count) {
    List<String> parts = List.of(Pipeline.plainName(column).split("\\.", -1));
    return String.join(".", parts.subList(Math.max(0, parts.size() - count), parts.size()));
  }
}
