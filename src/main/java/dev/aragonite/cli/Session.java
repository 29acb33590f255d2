package dev.aragonite.cli;

import com.google.common.base.Throwables;
import dev.aragonite.analysis.Profile;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.Script;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.cli.output.Failures;
import dev.aragonite.cli.output.Progress;
import dev.aragonite.cli.output.Terminal;
import dev.aragonite.cli.report.Report;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.jdbc.Scripts;
import dev.aragonite.tree.Origin;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What a command works with while it goes through its statements. */
final class Session {
  /** What a command does with one statement; what it throws is reported at that statement. */
  interface Step {
    void accept(ScriptStatement statement) throws SQLException;
  }

  private final List<ScriptStatement> statements;
  private final AragoniteConnection connection;
  private final Terminal terminal;
  private final Progress progress;
  private final Profile profile;
  private final Report report;
  private final boolean checking;
  private int failures;

  /**
   * Starts a session.
   *
   * @param settings how diagnostics go to standard output, or null to send them to standard error
   */
  Session(
      List<ScriptStatement> statements,
      AragoniteConnection connection,
      Terminal terminal,
      Progress progress,
      Profile profile,
      Report.@Nullable Settings settings) {
    this.statements = statements;
    this.connection = connection;
    this.terminal = terminal;
    this.progress = progress;
    this.profile = profile;
    this.checking = settings != null;
    this.report =
        new Report(checking ? this::print : this::printError, settings, terminal.colour());
  }

  AragoniteConnection connection() {
    return connection;
  }

  int statementCount() {
    return statements.size();
  }

  void forEachStatement(Step step) {
    statements.forEach(statement -> run(step, statement));
  }

  void forEachStatementUntilError(Step step) {
    for (int i = 0; i < statements.size() && errors() == 0 && flush(); i++) {
      run(step, statements.get(i));
    }
  }

  private void run(Step step, ScriptStatement statement) {
    try {
      step.accept(statement);
    } catch (SQLException | RuntimeException e) {
      report(statement, e);
    }
    progress.advance();
  }

  /** Writes whole lines to standard output. */
  void print(String lines) {
    progress.printing(() -> terminal.out().print(lines));
  }

  void printError(String lines) {
    progress.printing(() -> terminal.printError(lines));
  }

  /** Sends what is printed so far, and says whether anyone still reads it: {@code head} stops. */
  boolean flush() {
    return !terminal.out().checkError();
  }

  SqlNode parse(ScriptStatement statement) {
    return connection.parse(statement.sql());
  }

  /**
   * Reads schema files. Only {@code check} fails for a mistake in them, if the user wrote them;
   * else it is a warning.
   */
  void load(List<Script> files, boolean withRows, boolean isUsers) throws SQLException {
    Scripts scripts = connection.scripts();
    for (Script file : files) {
      for (ScriptStatement statement : file.statements(scripts.schemaDialect())) {
        try {
          scripts.load(statement.sql(), statement.place(), withRows);
        } catch (RuntimeException e) {
          List<Diagnostic> errors =
              e instanceof AnalysisException refusal
                  ? ownErrors(refusal)
                  : List.of(ErrorClass.INTERNAL_ERROR.at(Origin.NONE, Failures.describe(e)));
          BiConsumer<ScriptStatement, Diagnostic> sink =
              checking && isUsers ? report::error : report::warning;
          errors.forEach(error -> sink.accept(statement, error));
        }
      }
      scripts.endSchemaFile(false);
    }
    scripts.endSchemaFile(true);
  }

  /** A table whose definition failed has been reported there. */
  private static List<Diagnostic> ownErrors(AnalysisException refusal) {
    return refusal.diagnostics().stream()
        .filter(error -> error.errorClass() != ErrorClass.UNKNOWN_COLUMNS)
        .toList();
  }

  /**
   * Analyses a statement, or the one that it EXPLAINs, and prints its warnings. Those after it see
   * what it would define.
   */
  AnalyzedQuery analyze(ScriptStatement statement) throws SQLException {
    return withWarnings(statement, connection.scripts().pretend(statement.sql()));
  }

  void run(ScriptStatement statement) throws SQLException {
    withWarnings(statement, connection.scripts().run(statement.sql()));
  }

  AnalyzedQuery analyze(ScriptStatement statement, QueryConverter converter) {
    SqlNode parsed = parse(statement);
    return withWarnings(
        statement,
        converter.analyze(
            parsed instanceof SqlExplain explain ? explain.getExplicandum() : parsed));
  }

  AnalyzedQuery analyze(ScriptStatement statement, SqlNode parsed) {
    return withWarnings(statement, connection.analyze(parsed));
  }

  private AnalyzedQuery withWarnings(ScriptStatement statement, AnalyzedQuery query) {
    query.warnings().forEach(warning -> report.warning(statement, warning));
    return query;
  }

  /** Prints why a statement failed. A failure that is not the statement's own is thrown on. */
  private void report(ScriptStatement statement, Exception failure) {
    List<Throwable> causes = Throwables.getCausalChain(failure);
    for (Throwable cause : causes) {
      if (cause instanceof MisuseException misuse) {
        throw misuse;
      }
    }
    for (Throwable cause : causes) {
      if (cause instanceof AnalysisException refusal) {
        (checking ? ownErrors(refusal) : refusal.diagnostics())
            .forEach(
                error ->
                    report.error(
                        statement, OtherProfiles.suggest(error, statement.sql(), profile)));
        return;
      }
    }
    if (checking) {
      report.error(
          statement, ErrorClass.INTERNAL_ERROR.at(Origin.NONE, Failures.describe(failure)));
      return;
    }
    failures++;
    printError(
        "error: the statement at "
            + statement.place()
            + " failed: "
            + Terminal.printable(Failures.describe(failure))
            + "\n");
  }

  int exitStatus() {
    return errors() == 0 ? Main.SUCCESS : Main.FINDINGS;
  }

  /** How many errors have been reported. */
  private int errors() {
    return failures + report.errors();
  }

  Report report() {
    return report;
  }
}
