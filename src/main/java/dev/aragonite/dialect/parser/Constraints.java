package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.CHECK;
import static dev.aragonite.dialect.parser.TokenKind.COLLATE;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.CONSTRAINT;
import static dev.aragonite.dialect.parser.TokenKind.DISTINCT;
import static dev.aragonite.dialect.parser.TokenKind.FOREIGN;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NOT;
import static dev.aragonite.dialect.parser.TokenKind.ON;
import static dev.aragonite.dialect.parser.TokenKind.PRIMARY;
import static dev.aragonite.dialect.parser.TokenKind.REFERENCES;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.UNIQUE;
import static dev.aragonite.dialect.parser.TokenKind.USING;
import static dev.aragonite.dialect.parser.TokenKind.WHERE;

import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.plan.command.TableChange.Demand;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Constraints, and the indexes and triggers that bear on a table's rows as they do. */
final class Constraints {
  private Constraints() {}

  /** Tells a table's constraint from a column that has such a name. */
  static boolean atConstraint(Parser p) {
    return p.at(CHECK, LEFT_PAREN)
        || (p.at(UNIQUE) && (p.kind(1) == LEFT_PAREN || p.dialect.reserved.contains(UNIQUE)))
        || ((p.at(PRIMARY) || p.at(FOREIGN)) && p.isWord(1, "KEY"))
        || (p.at(CONSTRAINT) && p.kind(2) != COMMA && p.kind(2) != RIGHT_PAREN)
        || (p.atWord("EXCLUDE") && (p.kind(1) == USING || p.kind(1) == LEFT_PAREN));
  }

  static void ofTable(CommandBuilder b, List<TableChange> changes) {
    Parser p = b.parser;
    String name = p.accept(CONSTRAINT) ? Names.simple(p).getSimple() : null;
    if (b.accepts("EXCLUDE")) {
      b.skipItem();
      changes.add(unfollowed(name, List.of()));
    } else if (b.accepts("NOT NULL")) {
      changes.add(new TableChange.SetNullable(b.name(), false));
      b.skipItem();
    } else if (b.accepts("PRIMARY KEY USING INDEX")) {
      changes.add(new TableChange.KeyFromIndex(name, b.name().last()));
      b.skipItem();
    } else if (b.accepts("UNIQUE USING INDEX")) {
      b.skipItem();
    } else {
      List<SqlNode> columns = b.accepts("FOREIGN KEY") ? Names.columns(p) : null;
      constraint(b, name, columns, changes);
    }
  }

  static void ofColumn(
      CommandBuilder b, @Nullable String name, SqlNode column, List<TableChange> changes) {
    constraint(b, name, List.of(column), changes);
  }

  private static void constraint(
      CommandBuilder b,
      @Nullable String name,
      @Nullable List<SqlNode> known,
      List<TableChange> changes) {
    Parser p = b.parser;
    Demand demand;
    int condition = Command.ABSENT;
    ObjectName parent = null;
    List<ObjectName> referenced = List.of();
    List<SqlNode> columns = known == null ? List.of() : known;
    if (p.accept(CHECK)) {
      demand = Demand.CHECK;
      condition = parenthesized(b);
    } else if (known != null && p.accept(REFERENCES)) {
      parent = b.name();
      referenced = p.at(LEFT_PAREN) ? CommandBuilder.names(Names.columns(p)) : referenced;
      demand = acts(b) ? Demand.ACTING_REFERENCE : Demand.REFERENCE;
    } else if (p.at(UNIQUE) || p.at(PRIMARY)) {
      demand =
          "UNIQUE".equals(b.acceptAny("UNIQUE", "PRIMARY KEY"))
              ? Demand.UNIQUE
              : Demand.PRIMARY_KEY;
      demand = nullsAreEqual(b) ? Demand.UNFOLLOWED : demand;
      columns = known == null ? Names.columns(p) : known;
    } else {
      throw p.expected("a constraint, ',' or ')'");
    }
    skipAttributes(b);
    // These dialects' keys only inform.
    if (demand == Demand.CHECK || !p.has(Syntax.HIVE_CLAUSES)) {
      changes.add(
          new TableChange.AddConstraint(
              name,
              demand,
              columns.stream().map(b::formula).toList(),
              condition,
              parent,
              referenced));
    }
  }

  private static boolean nullsAreEqual(CommandBuilder b) {
    return "NULLS NOT DISTINCT".equals(b.acceptAny("NULLS NOT DISTINCT", "NULLS DISTINCT"));
  }

  private static boolean acts(CommandBuilder b) {
    boolean acts = false;
    b.accepts("MATCH FULL", "MATCH SIMPLE", "MATCH PARTIAL");
    while (b.accepts("ON DELETE", "ON UPDATE")) {
      if (b.accepts("CASCADE", "SET NULL", "SET DEFAULT")) {
        b.skipParentheses();
        acts = true;
      } else if (!b.accepts("NO ACTION", "RESTRICT")) {
        throw b.parser.expected("CASCADE, RESTRICT, NO ACTION, SET NULL or SET DEFAULT");
      }
    }
    return acts;
  }

  private static void skipAttributes(CommandBuilder b) {
    while (true) {
      if (b.accepts("INCLUDE", "WITH", "USING INDEX TABLESPACE", "INITIALLY")) {
        b.skipTerm();
      } else if (!b.accepts(
          "DEFERRABLE",
          "NOT DEFERRABLE",
          "NOT VALID",
          "NO INHERIT",
          "ENFORCED",
          "NOT ENFORCED",
          "RELY",
          "NORELY")) {
        return;
      }
    }
  }

  static int parenthesized(CommandBuilder b) {
    b.parser.expect(LEFT_PAREN);
    int formula = b.formula(Expressions.expression(b.parser));
    b.parser.expect(RIGHT_PAREN);
    return formula;
  }

  static Action uniqueIndex(CommandBuilder b) {
    return index(b, Demand.UNIQUE);
  }

  /** An index that demands nothing, whose table and columns must exist all the same. */
  static Action index(CommandBuilder b) {
    return index(b, Demand.NONE);
  }

  private static Action index(CommandBuilder b, Demand demand) {
    Parser p = b.parser;
    b.accepts("CONCURRENTLY");
    b.accepts("IF NOT EXISTS");
    String name = p.at(ON) ? null : b.name().last();
    p.expect(ON);
    b.accepts("ONLY", "TABLE");
    ObjectName table = b.name();
    if (p.accept(USING)) {
      p.next();
    }
    SqlNodeList keys =
        p.parenthesized(
            same -> {
              SqlNode key = Expressions.tighterThan(p, COLLATE);
              b.skipItem();
              return key;
            });
    boolean isFollowed = true;
    while (!p.atEndOfStatement() && !p.at(WHERE)) {
      isFollowed &= !p.at(NOT, DISTINCT);
      b.skipTerm();
    }
    SqlNode where = Writes.where(p);
    TableChange index =
        new TableChange.AddConstraint(
            name,
            isFollowed ? demand : Demand.UNFOLLOWED,
            keys.stream().map(b::formula).toList(),
            where == null ? Command.ABSENT : b.formula(where),
            null,
            List.of());
    return new Action.Alter(ObjectKind.INDEX, table, false, List.of(index));
  }

  /** A trigger or a rule, whose table follows the given keyword. */
  static Action trigger(CommandBuilder b, TokenKind beforeTable) {
    String name = b.name().last();
    while (!b.parser.accept(beforeTable)) {
      b.skipTerm();
    }
    ObjectName table = b.name();
    List<ObjectName> words =
        b.words().stream().map(word -> new ObjectName(table.origin(), List.of(word))).toList();
    return new Action.Alter(ObjectKind.INDEX, table, false, List.of(unfollowed(name, words)));
  }

  static TableChange unfollowed(@Nullable String name, List<ObjectName> words) {
    return new TableChange.AddConstraint(
        name, Demand.UNFOLLOWED, List.of(), Command.ABSENT, null, words);
  }
}
