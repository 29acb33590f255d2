package dev.aragonite.cli;

import dev.aragonite.cli.output.Terminal;
import dev.aragonite.lineage.Lineage;
import dev.aragonite.lineage.LineageFormats;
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
          "text (the default); json, for OpenLineage's column-lineage facet, one to a line; dot; or mermaid.")
  private Format format = Format.TEXT;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "The tables' namespace in the JSON. By default: aragonite.")
  private String namespace = "aragonite";

  private enum Format {
    TEXT,
    JSON,
    DOT,
    MERMAID
  }

  @Override
  int run(Session session) {
    session.forEachStatement(
        statement -> {
          Lineage lineage = session.analyze(statement).lineage();
          if (format == Format.TEXT && session.statementCount() > 1) {
            session.print("== " + Terminal.printable(statement.place()) + " ==\n");
          }
          session.print(
              switch (format) {
                case TEXT -> Terminal.printable(LineageFormats.text(lineage));
                case JSON -> LineageFormats.openLineage(lineage, namespace) + "\n";
                case DOT -> LineageFormats.graph(lineage).toDot();
                case MERMAID -> LineageFormats.graph(lineage).toMermaid();
              });
        });
    return session.exitStatus();
  }
}
