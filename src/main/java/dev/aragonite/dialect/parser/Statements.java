package dev.aragonite.dialect.parser;

import static dev.aragonite.diagnostic.ErrorClass.PARSE_ERROR;
import static dev.aragonite.dialect.parser.TokenKind.DELETE;
import static dev.aragonite.dialect.parser.TokenKind.END_OF_TEXT;
import static dev.aragonite.dialect.parser.TokenKind.EXPLAIN;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.INSERT;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.MERGE;
import static dev.aragonite.dialect.parser.TokenKind.SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.UPDATE;
import static dev.aragonite.dialect.parser.TokenKind.WITH;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;

/** Tells statements apart by their first words. */
public final class Statements {
  private Statements() {}

  /** The one statement of a text, which may end in semicolons. */
  public static SqlNode only(Parser p) {
    skipSemicolons(p);
    if (p.at(END_OF_TEXT)) {
      throw PARSE_ERROR.at(new Origin(1, 1, 1, 1), "The statement is empty").toException();
    }
    SqlNode statement = terminated(p);
    if (!p.at(END_OF_TEXT)) {
      throw PARSE_ERROR
          .at(p.token().origin(), "A second statement begins")
          .withHelp("Send one statement at a time")
          .toException();
    }
    return statement;
  }

  /** Every statement of a text. It goes on after an error, and throws them all at the end. */
  public static SqlNodeList all(Parser p) {
    Token start = p.token();
    List<SqlNode> statements = new ArrayList<>();
    List<Diagnostic> errors = new ArrayList<>();
    skipSemicolons(p);
    while (!p.at(END_OF_TEXT)) {
      try {
        statements.add(terminated(p));
      } catch (AnalysisException e) {
        errors.addAll(e.diagnostics());
        p.skipStatement();
        skipSemicolons(p);
      }
    }
    if (!errors.isEmpty()) {
      throw new AnalysisException(errors);
    }
    return SqlNodeList.of(p.span(start), statements);
  }

  private static SqlNode terminated(Parser p) {
    p.parameters = 0;
    p.namedParameters.clear();
    SqlNode statement = statement(p);
    if (!p.atEndOfStatement()) {
      throw p.expected("the end of the statement");
    }
    skipSemicolons(p);
    return statement;
  }

  private static void skipSemicolons(Parser p) {
    while (p.at(SEMICOLON)) {
      p.next();
    }
  }

  public static SqlNode statement(Parser p) {
    Token start = p.token();
    SqlNodeList definitions = p.at(WITH) ? Queries.definitions(p) : null;
    if (p.at(INSERT)) {
      return Inserts.insert(p, start, definitions);
    } else if (definitions == null && Settings.atCall(p)) {
      return command(p);
    } else if (p.at(LEFT_PAREN) || (Queries.atQuery(p) && !p.at(WITH))) {
      boolean startsWithFrom = p.at(FROM);
      SqlNode query = Queries.query(p, start, definitions);
      return startsWithFrom
              && p.at(INSERT)
              && (query instanceof SqlWith with ? with.body : query) instanceof SqlSelect all
          ? Inserts.several(p, start, definitions, all.getFrom())
          : Selects.into(p, start, query);
    }
    SqlNode statement =
        switch (p.kind()) {
          case UPDATE -> Writes.update(p);
          case DELETE -> Writes.delete(p);
          case MERGE -> Merges.merge(p);
          default -> {
            if (definitions != null) {
              throw p.expected("a query");
            }
            yield command(p);
          }
        };
    return definitions == null ? statement : new SqlWith(p.span(start), definitions, statement);
  }

  /** A statement that cannot follow WITH. */
  private static SqlNode command(Parser p) {
    if (p.at(EXPLAIN)) {
      return Explains.explain(p);
    }
    SqlNode command = Commands.command(p);
    if (command == null) {
      throw p.expected("a statement");
    }
    return command;
  }
}
