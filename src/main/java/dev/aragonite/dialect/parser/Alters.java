package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.COLLATE;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ON;
import static dev.aragonite.dialect.parser.TokenKind.ONLY;
import static dev.aragonite.dialect.parser.TokenKind.PARTITION;
import static dev.aragonite.dialect.parser.TokenKind.SET;
import static dev.aragonite.dialect.parser.TokenKind.STAR;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.TO;
import static dev.aragonite.dialect.parser.TokenKind.USING;

import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.command.TableChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** ALTER and DROP. */
final class Alters {
  /** Steps of an ALTER that bear on neither columns nor rows. */
  private static final String[] PASSED_OVER =
      """
      OWNER TO,SET TABLESPACE,SET TBLPROPERTIES,UNSET,SET DBPROPERTIES,SET PROPERTIES,SET SERDE,\
      SET SERDEPROPERTIES,SET FILEFORMAT,SET LOGGED,SET UNLOGGED,SET WITHOUT,SET ACCESS METHOD,\
      RESET,ENABLE,DISABLE,FORCE,NO FORCE,CLUSTER,REPLICA IDENTITY,VALIDATE,ALTER CONSTRAINT,\
      RECOVER PARTITIONS,OPTIONS,OF,NOT OF,DEPENDS,WRITE"""
          .split(",", -1);

  private Alters() {}

  static Action drop(CommandBuilder b) {
    Parser p = b.parser;
    b.accepts("TEMPORARY", "TEMP");
    if (b.accepts("TRIGGER", "RULE")) {
      boolean ifExists = b.accepts("IF EXISTS");
      TableChange drop = new TableChange.DropConstraint(b.name().last());
      p.expect(ON);
      ObjectName table = b.name();
      b.cascade();
      return new Action.Alter(ObjectKind.INDEX, table, ifExists, List.of(drop));
    }
    ObjectKind kind = b.accepts("INDEX CONCURRENTLY", "INDEX") ? ObjectKind.INDEX : Creates.kind(b);
    if (kind == null) {
      return other(b);
    }
    boolean ifExists = b.accepts("IF EXISTS");
    List<ObjectName> names = new ArrayList<>();
    List<Action.CreateFunction> overloads = new ArrayList<>();
    do {
      names.add(b.name());
      if (kind == ObjectKind.FUNCTION && p.at(LEFT_PAREN)) {
        overloads.add(Routines.overload(b, Util.last(names)));
      }
    } while (p.accept(COMMA));
    if (!overloads.isEmpty()) {
      return new Action.DropOverloads(overloads, b.cascade());
    }
    b.accepts("PURGE");
    return new Action.Drop(kind, names, ifExists, b.cascade());
  }

  private static Action other(CommandBuilder b) {
    if (!Creates.acceptsPassedOver(b) && !b.accepts("EXTENSION", "TRIGGER", "RULE")) {
      throw b.parser.expected("TABLE, VIEW or another kind of object");
    }
    return b.passOver();
  }

  static Action alter(CommandBuilder b) {
    Parser p = b.parser;
    if (b.accepts("INDEX IF EXISTS", "INDEX")) {
      ObjectName index = b.name();
      return b.accepts("RENAME TO")
          ? new Action.Alter(
              ObjectKind.INDEX,
              index,
              true,
              List.of(new TableChange.RenameConstraint(index.last(), b.name().last())))
          : b.passOver();
    }
    boolean isDomain = p.atWord("DOMAIN");
    ObjectKind kind = Creates.kind(b);
    if (kind == null) {
      return other(b);
    }
    boolean ifExists = b.accepts("IF EXISTS");
    p.accept(ONLY);
    SqlIdentifier table = Names.qualified(p);
    ObjectName name = CommandBuilder.name(table);
    p.accept(STAR);
    if (kind == ObjectKind.FUNCTION) {
      b.skipParentheses();
    }
    TableElements elements = new TableElements(b);
    if (b.accepts("RENAME TO")) {
      elements.changes.add(new TableChange.Rename(b.name()));
    } else if (b.accepts("SET SCHEMA")) {
      elements.changes.add(new TableChange.SetSchema(b.name()));
    } else if (kind == ObjectKind.SEQUENCE) {
      return sequence(b, name);
    } else if (isDomain || kind == ObjectKind.FUNCTION || kind == ObjectKind.SCHEMA) {
      return b.passOver();
    } else if (kind == ObjectKind.VIEW && p.accept(AS)) {
      b.add(Queries.query(p));
      return new Action.CreateRelation(
          new Action.Head(kind, name, Action.IfExists.REPLACE, Action.Lifetime.LASTING),
          List.of(),
          List.of(),
          true);
    } else {
      Action partitions = partitions(b, table);
      if (partitions != null) {
        return partitions;
      }
      do {
        step(b, elements);
      } while (p.accept(COMMA));
    }
    // ALTER TABLE also sets the owner of a sequence or an index.
    return elements.changes.isEmpty()
        ? new Action.Nothing()
        : new Action.Alter(kind, name, ifExists, elements.changes);
  }

  private static Action sequence(CommandBuilder b, ObjectName name) {
    Action.Counting counting = Creates.counting(b);
    return counting.equals(Action.Counting.DEFAULT)
        ? new Action.Nothing()
        : new Action.SetSequence(name, null, counting);
  }

  private static @Nullable Action partitions(CommandBuilder b, SqlIdentifier table) {
    Parser p = b.parser;
    ObjectName name = CommandBuilder.name(table);
    String verb = b.acceptAny("ATTACH PARTITION", "DETACH PARTITION");
    if (verb != null) {
      ObjectName child = b.name();
      b.passOver();
      return new Action.Alter(
          ObjectKind.TABLE,
          child,
          false,
          List.of(new TableChange.Inherit(name, verb.startsWith("A"))));
    } else if (!p.has(Syntax.HIVE_CLAUSES)) {
      return null;
    } else if (p.at(PARTITION)
        || b.accepts(
            "ADD PARTITION",
            "ADD IF NOT EXISTS PARTITION",
            "DROP PARTITION",
            "DROP IF EXISTS PARTITION",
            "SET LOCATION")) {
      b.passOver();
      return new Action.Opaque(
          "a change of partitions", Set.of("update", name.last().toLowerCase(Locale.ROOT)));
    }
    return null;
  }

  private static void step(CommandBuilder b, TableElements elements) {
    Parser p = b.parser;
    List<TableChange> changes = elements.changes;
    if (b.accepts(PASSED_OVER) || p.at(SET, LEFT_PAREN)) {
      b.skipItem();
    } else if (b.accepts("ADD VALUE IF NOT EXISTS") || acceptsLabel(p, "ADD")) {
      changes.add(new TableChange.Label(Strings.string(p), null));
      b.skipItem();
    } else if (acceptsLabel(p, "RENAME")) {
      String old = Strings.string(p);
      p.expect(TO);
      changes.add(new TableChange.Label(Strings.string(p), old));
    } else if (b.accepts("ADD")) {
      add(b, elements);
    } else if (b.accepts("RENAME CONSTRAINT")) {
      String old = b.name().last();
      p.expect(TO);
      changes.add(new TableChange.RenameConstraint(old, b.name().last()));
    } else if (b.accepts("DROP CONSTRAINT")) {
      b.accepts("IF EXISTS");
      changes.add(new TableChange.DropConstraint(b.name().last()));
      b.cascade();
    } else if (b.accepts("DROP COLUMNS", "DROP COLUMN", "DROP ATTRIBUTE", "DROP")) {
      boolean ifExists = b.accepts("IF EXISTS");
      List<SqlNode> names =
          p.at(LEFT_PAREN)
              ? Names.columns(p)
              : p.has(Syntax.HIVE_CLAUSES) ? p.list(Names::qualified) : List.of(Names.simple(p));
      boolean cascade = b.cascade();
      CommandBuilder.names(names)
          .forEach(name -> changes.add(new TableChange.DropColumn(name, ifExists, cascade)));
    } else if (b.accepts("RENAME COLUMN", "RENAME ATTRIBUTE", "RENAME")) {
      ObjectName column = b.name();
      p.expect(TO);
      changes.add(new TableChange.RenameColumn(column, b.name()));
    } else if (b.accepts("ALTER COLUMN", "ALTER ATTRIBUTE", "ALTER", "CHANGE COLUMN", "CHANGE")) {
      column(b, b.name(), elements);
    } else {
      String verb = b.acceptAny("INHERIT", "NO INHERIT");
      if (verb == null) {
        throw p.expected("ADD, ALTER, DROP, RENAME or SET");
      }
      changes.add(new TableChange.Inherit(b.name(), verb.equals("INHERIT")));
    }
  }

  private static boolean acceptsLabel(Parser p, String verb) {
    return p.kind(2) == STRING && p.acceptWord(verb, "VALUE");
  }

  private static void add(CommandBuilder b, TableElements elements) {
    Parser p = b.parser;
    if (Constraints.atConstraint(p)) {
      Constraints.ofTable(b, elements.changes);
      return;
    }
    b.accepts("COLUMNS", "COLUMN", "ATTRIBUTE");
    boolean ifNotExists = b.accepts("IF NOT EXISTS");
    if (p.at(LEFT_PAREN)) {
      elements.list();
      return;
    }
    do {
      elements.column(Names.simple(p), ifNotExists);
    } while (p.has(Syntax.HIVE_CLAUSES) && p.accept(COMMA));
  }

  private static void column(CommandBuilder b, ObjectName name, TableElements elements) {
    Parser p = b.parser;
    List<TableChange> changes = elements.changes;
    if (b.accepts("TYPE", "SET DATA TYPE")) {
      SqlDataTypeSpec type = DataTypes.type(p);
      if (p.accept(COLLATE)) {
        b.name();
      }
      int using = p.accept(USING) ? b.formula(Expressions.expression(p)) : Command.ABSENT;
      changes.add(new TableChange.SetType(name, b.type(type), TableElements.nameOf(type), using));
    } else if (b.accepts("SET DEFAULT")) {
      elements.setDefault(name);
    } else if (b.accepts("DROP DEFAULT", "DROP IDENTITY", "DROP EXPRESSION")) {
      b.accepts("IF EXISTS");
      changes.add(new TableChange.SetDefault(name, Command.ABSENT, false));
    } else if (b.accepts("SET NOT NULL")) {
      changes.add(new TableChange.SetNullable(name, false));
    } else if (b.accepts("DROP NOT NULL")) {
      changes.add(new TableChange.SetNullable(name, true));
    } else if (b.accepts("ADD GENERATED")) {
      elements.generated(name);
    } else if (p.atWord("RESTART")) {
      changes.add(new TableChange.SetCounter(name, null, Creates.counting(b)));
    } else if (b.accepts("FIRST")) {
      changes.add(new TableChange.MoveColumn(name, null));
    } else if (b.accepts("AFTER")) {
      changes.add(new TableChange.MoveColumn(name, b.name()));
    } else if (b.accepts("SET", "RESET", "COMMENT", "OPTIONS")) {
      b.skipItem();
    } else if (p.has(Syntax.HIVE_CLAUSES)) {
      changes.add(new TableChange.RenameColumn(name, b.name()));
      b.skipItem();
    } else {
      throw p.expected("TYPE, SET or DROP");
    }
  }
}
