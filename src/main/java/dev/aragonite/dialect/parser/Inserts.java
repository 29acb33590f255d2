package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.DEFAULT;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.INSERT;
import static dev.aragonite.dialect.parser.TokenKind.INTO;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.PARTITION;
import static dev.aragonite.dialect.parser.TokenKind.TABLE;
import static dev.aragonite.dialect.parser.TokenKind.VALUES;

import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.write.UnresolvedColumnMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** INSERT, also with OVERWRITE, PARTITION or BY NAME. */
final class Inserts {
  private Inserts() {}

  static SqlNode insert(Parser p, Token start, @Nullable SqlNodeList definitions) {
    if (p.has(Syntax.WRITE_CLAUSES)) {
      SqlNode insert = withClauses(p);
      return definitions == null ? insert : new SqlWith(p.span(start), definitions, insert);
    }
    return insert(p, start, definitions, null);
  }

  /** {@code FROM t INSERT ... SELECT ... INSERT ... SELECT ...}, from the first INSERT on. */
  static SqlNode several(
      Parser p, Token start, @Nullable SqlNodeList definitions, @Nullable SqlNode from) {
    CommandBuilder b = new CommandBuilder(p, start);
    while (p.at(INSERT)) {
      b.add(insert(p, p.token(), definitions, from));
    }
    return b.build(
        new Action.Writes("INSERT OVERWRITE", new ObjectName(start.origin(), List.of("")), false));
  }

  private static SqlNode insert(
      Parser p, Token start, @Nullable SqlNodeList definitions, @Nullable SqlNode from) {
    CommandBuilder b = new CommandBuilder(p, start);
    p.expect(INSERT);
    Hints.hints(p);
    boolean overwrites = p.acceptWord("OVERWRITE");
    if (overwrites && b.accepts("DIRECTORY", "LOCAL DIRECTORY")) {
      while (!Queries.atQuery(p)) {
        b.skipTerm();
      }
      b.add(query(p, start, definitions, from));
      return b.build(new Action.Opaque("INSERT OVERWRITE DIRECTORY", Set.of()));
    } else if (!overwrites) {
      p.expect(INTO);
    }
    p.accept(TABLE);
    SqlIdentifier table = Names.qualified(p);
    List<SqlCall> partition = p.at(PARTITION) ? partition(p) : List.of();
    boolean ifAbsent = b.accepts("IF NOT EXISTS");
    SqlNodeList columns = p.at(LEFT_PAREN) && !p.opensQuery(0) ? Names.columns(p) : null;
    boolean byName = columns == null && p.acceptWord("BY", "NAME");
    if (overwrites) {
      b.add(deletion(table, partition));
    } else if (p.acceptWord("REPLACE", "WHERE")) {
      b.add(new SqlDelete(p.span(start), table, Expressions.expression(p), null, null));
      overwrites = true;
    }
    SqlNode rows = query(p, start, definitions, from);
    if (ifAbsent) {
      SqlSelect all = Selects.all(rows, p.span(start));
      all.setWhere(Calls.internal(p, "a write of a partition if it does not exist", start));
      rows = all;
    }
    if (byName || !partition.isEmpty()) {
      b.add(
          new SqlCommand.Matched(
              byName
                  ? UnresolvedColumnMatch.Form.INSERT_BY_NAME
                  : UnresolvedColumnMatch.Form.INSERT,
              p.span(start),
              table,
              columns == null ? List.of() : columns,
              partition,
              rows));
    } else {
      SqlNode insert = new SqlInsert(p.span(start), SqlNodeList.EMPTY, table, rows, columns);
      if (!overwrites) {
        return insert;
      }
      b.add(insert);
    }
    return b.build(
        new Action.Writes(
            overwrites ? "INSERT OVERWRITE" : "INSERT", CommandBuilder.name(table), false));
  }

  private static SqlNode withClauses(Parser p) {
    Token start = p.expect(INSERT);
    p.expect(INTO);
    Writes.Target target =
        new Writes.Target(Names.qualified(p), p.accept(AS) ? Names.simple(p) : null);
    SqlNodeList columns = p.at(LEFT_PAREN) && !p.opensQuery(0) ? Names.columns(p) : null;
    if (!p.acceptWord("OVERRIDING", "SYSTEM", "VALUE") && p.atWord("OVERRIDING")) {
      throw p.error(ErrorClass.UNSUPPORTED_FEATURE, p.next(), "OVERRIDING USER VALUE");
    }
    // The first column takes its default as the others do.
    SqlNode rows =
        p.accept(DEFAULT, VALUES)
            ? p.call(
                SqlStdOperatorTable.VALUES,
                start,
                p.call(SqlStdOperatorTable.ROW, start, p.call(SqlStdOperatorTable.DEFAULT, start)))
            : Queries.query(p);
    SqlNode insert = new SqlInsert(p.span(start), SqlNodeList.EMPTY, target.table(), rows, columns);
    return Writes.returning(p, start, Writes.onConflict(p, start, insert, target), target, null);
  }

  private static SqlNode query(
      Parser p, Token start, @Nullable SqlNodeList definitions, @Nullable SqlNode from) {
    SqlNode query =
        from == null ? Queries.query(p) : Ordering.after(p, p.token(), Selects.select(p, from));
    return definitions == null ? query : new SqlWith(p.span(start), definitions, query);
  }

  /** The columns of a PARTITION clause that are given a value, as equations. */
  static List<SqlCall> partition(Parser p) {
    p.expect(PARTITION);
    List<SqlCall> fixed = new ArrayList<>();
    p.parenthesized(
        same -> {
          Token start = p.token();
          SqlNode column = Names.simple(p);
          if (p.accept(EQUALS)) {
            SqlNode value = Expressions.expression(p);
            fixed.add(p.call(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, start, column, value));
          }
          return column;
        });
    return fixed;
  }

  static SqlNode deletion(SqlNode table, List<SqlCall> partition) {
    SqlNode condition = null;
    for (SqlNode equation : partition) {
      condition = Merges.both(condition, equation);
    }
    return new SqlDelete(table.getParserPosition(), table, condition, null, null);
  }
}
