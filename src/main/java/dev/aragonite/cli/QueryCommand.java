package dev.aragonite.cli;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.cli.output.Formulas;
import dev.aragonite.cli.output.RowFormat;
import dev.aragonite.cli.output.RowWriter;
import dev.aragonite.cli.output.Values;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.session.Definitions;
import dev.aragonite.tree.Origin;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code aragonite query}. */
@Command(
    name = "query",
    description =
        "Runs queries and prints their rows. It writes only tables in its own memory, and stops at the first error.")
final class QueryCommand extends StatementCommand {
  private static final int ROWS_BETWEEN_FLUSHES = 1000;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv, or json: one object a line for each row.")
  private RowFormat format = RowFormat.TABLE;

  @Option(
      names = "--raw",
      description = "With csv, writes text untouched, even if a spreadsheet would run it.")
  private boolean raw;

  private boolean first = true;

  @Override
  boolean readsRows() {
    return true;
  }

  @Override
  int run(Session session) {
    session.forEachStatementUntilError(statement -> query(statement, session));
    return session.exitStatus();
  }

  private void query(ScriptStatement statement, Session session) throws SQLException {
    SqlNode parsed = session.parse(statement);
    boolean isWrite = parsed.isA(SqlKind.DML);
    if (parsed instanceof SqlCommand
        || (isWrite && Definitions.writesOwnTable(session.connection().analyze(parsed).plan()))) {
      session.run(statement);
      return;
    } else if (isWrite || parsed.isA(SqlKind.DDL) || parsed instanceof SqlExplain) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, parsed.getKind() + " in 'aragonite query'")
          .withHelp(
              "This command writes only the tables that it has made. 'aragonite explain' shows plans, and 'aragonite check' takes DML.")
          .toException();
    }
    AnalyzedQuery query = session.analyze(statement, parsed);
    try (PreparedStatement prepared = session.connection().prepare(query);
        ResultSet rows = prepared.executeQuery()) {
      // A query that fails before its first row prints no header.
      boolean more = rows.next();
      if (!first && format != RowFormat.JSON) {
        session.print("\n");
      }
      first = false;
      RowWriter writer =
          format == RowFormat.CSV && !raw
              ? Formulas.safeCsv(query.rowType(), session::print)
              : format.open(query.rowType().getFieldNames(), session::print);
      for (long count = 1; more; count++) {
        writer.write(Values.row(rows, query.rowType()));
        more = (count % ROWS_BETWEEN_FLUSHES != 0 || session.flush()) && rows.next();
      }
      writer.finish();
    }
  }
}
