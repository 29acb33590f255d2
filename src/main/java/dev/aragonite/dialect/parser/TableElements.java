package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.CONSTRAINT;
import static dev.aragonite.dialect.parser.TokenKind.DEFAULT;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_COLON;
import static dev.aragonite.dialect.parser.TokenKind.IS;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.LIKE;
import static dev.aragonite.dialect.parser.TokenKind.NOT;
import static dev.aragonite.dialect.parser.TokenKind.NULL;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.USING;
import static dev.aragonite.dialect.parser.TokenKind.WITH;

import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.plan.command.TableChange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUserDefinedTypeNameSpec;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The columns and clauses of a table, as the changes that make it. */
final class TableElements {
  private static final Map<String, SqlTypeName> SERIALS =
      Map.of(
          "smallserial", SqlTypeName.SMALLINT,
          "serial2", SqlTypeName.SMALLINT,
          "serial", SqlTypeName.INTEGER,
          "serial4", SqlTypeName.INTEGER,
          "bigserial", SqlTypeName.BIGINT,
          "serial8", SqlTypeName.BIGINT);

  /** Table formats that leave partition columns where they are declared. */
  private static final Set<String> KEEP_ORDER = Set.of("delta", "iceberg", "paimon");

  final List<TableChange> changes = new ArrayList<>();
  private final CommandBuilder command;
  private final Parser parser;
  private @Nullable String provider;

  /** Whether the columns come from a parent or a type, so that a list only adds to them. */
  private boolean hasColumns;

  TableElements(CommandBuilder command) {
    this.command = command;
    this.parser = command.parser;
  }

  boolean hasProvider() {
    return provider != null;
  }

  /** What follows a table's name and gives it its columns. */
  void source() {
    if (command.accepts("PARTITION OF")) {
      changes.add(new TableChange.Inherit(command.name(), true));
      hasColumns = true;
    } else if (command.accepts("OF", "LIKE")) {
      changes.add(new TableChange.Like(command.name(), true, false));
      hasColumns = true;
    }
  }

  void list() {
    parser.expect(LEFT_PAREN);
    if (parser.accept(RIGHT_PAREN)) {
      return;
    }
    do {
      if (Constraints.atConstraint(parser)) {
        Constraints.ofTable(command, changes);
      } else if (!parser.has(Syntax.HIVE_CLAUSES) && parser.accept(LIKE)) {
        like();
      } else if (hasColumns) {
        SqlIdentifier name = Names.simple(parser);
        command.accepts("WITH OPTIONS");
        options(name);
      } else {
        column(Names.simple(parser), false);
      }
    } while (parser.accept(COMMA));
    if (!parser.accept(RIGHT_PAREN)) {
      throw parser.expected("',' or ')'");
    }
  }

  private void like() {
    ObjectName table = command.name();
    Set<String> included = new HashSet<>();
    for (String verb = ""; verb != null; verb = command.acceptAny("INCLUDING", "EXCLUDING")) {
      String what = verb.isEmpty() ? "" : parser.upperText(parser.next());
      Set<String> named = what.equals("ALL") ? Set.of("DEFAULTS", "INDEXES") : Set.of(what);
      if (verb.equals("INCLUDING")) {
        included.addAll(named);
      } else {
        included.removeAll(named);
      }
    }
    changes.add(
        new TableChange.Like(table, included.contains("DEFAULTS"), included.contains("INDEXES")));
  }

  /** A column's type and options. */
  void column(SqlIdentifier identifier, boolean ifNotExists) {
    ObjectName name = CommandBuilder.name(identifier);
    SqlTypeName serial = SERIALS.get(parser.text(parser.token()).toLowerCase(Locale.ROOT));
    if (serial != null && parser.has(Syntax.PSQL_SCRIPTS)) {
      SqlParserPos position = parser.next().position();
      int type =
          command.type(new SqlDataTypeSpec(new SqlBasicTypeNameSpec(serial, position), position));
      changes.add(new TableChange.AddColumn(name, type, null, ifNotExists));
      changes.add(new TableChange.SetCounter(name, null, Action.Counting.DEFAULT));
    } else {
      SqlDataTypeSpec type = DataTypes.type(parser);
      changes.add(new TableChange.AddColumn(name, command.type(type), nameOf(type), ifNotExists));
    }
    options(identifier);
  }

  static @Nullable ObjectName nameOf(SqlDataTypeSpec type) {
    return type.getTypeNameSpec() instanceof SqlUserDefinedTypeNameSpec
        ? CommandBuilder.name(type.getTypeName())
        : null;
  }

  private void options(SqlIdentifier identifier) {
    ObjectName name = CommandBuilder.name(identifier);
    while (!command.atEndOfItem()) {
      String constraint = parser.accept(CONSTRAINT) ? Names.simple(parser).getSimple() : null;
      if (parser.accept(NOT, NULL)) {
        changes.add(new TableChange.SetNullable(name, false));
      } else if (parser.accept(DEFAULT)) {
        setDefault(name);
      } else if (command.accepts("GENERATED")) {
        generated(name);
      } else if (command.accepts("COLLATE")) {
        collation();
      } else if (command.accepts("COMMENT", "COMPRESSION", "STORAGE", "OPTIONS")) {
        command.skipTerm();
      } else if (command.accepts("FIRST")) {
        changes.add(new TableChange.MoveColumn(name, null));
      } else if (command.accepts("AFTER")) {
        changes.add(new TableChange.MoveColumn(name, command.name()));
      } else if (!parser.accept(NULL)) {
        Constraints.ofColumn(command, constraint, identifier, changes);
      }
    }
  }

  private void collation() {
    String name = command.name().last();
    if (!Set.of("c", "posix", "default", "ucs_basic", "utf8_binary")
        .contains(name.toLowerCase(Locale.ROOT))) {
      changes.add(new TableChange.RowsElsewhere("a column has the collation " + name));
    }
  }

  void setDefault(ObjectName column) {
    if (parser.atWord("NEXTVAL")
        && parser.kind(1) == LEFT_PAREN
        && parser.kind(2) == STRING
        && parser.dialect.operators.infixLevel(parser.kind(parser.afterParentheses(1))) == 0
        && parser.kind(parser.afterParentheses(1)) != DOUBLE_COLON) {
      parser.skip(2);
      changes.add(
          new TableChange.SetCounter(column, command.nameInString(), Action.Counting.DEFAULT));
      parser.expect(RIGHT_PAREN);
    } else {
      // NOT NULL may follow, and is no part of the value.
      changes.add(
          new TableChange.SetDefault(
              column, command.formula(Expressions.tighterThan(parser, IS)), false));
    }
  }

  /** What follows GENERATED. */
  void generated(ObjectName column) {
    command.accepts("ALWAYS", "BY DEFAULT");
    parser.expect(AS);
    if (command.accepts("IDENTITY")) {
      Action.Counting counting = Action.Counting.DEFAULT;
      if (parser.accept(LEFT_PAREN)) {
        counting = Creates.counting(command);
        parser.expect(RIGHT_PAREN);
      }
      changes.add(new TableChange.SetCounter(column, null, counting));
    } else {
      changes.add(new TableChange.SetDefault(column, Constraints.parenthesized(command), true));
      command.accepts("STORED", "VIRTUAL");
    }
  }

  /** The clauses after the columns, in any order. */
  void clauses() {
    boolean more = true;
    while (more) {
      more = structure() || storage() || remark();
    }
    if (provider != null && KEEP_ORDER.contains(provider)) {
      changes.removeIf(TableChange.PartitionColumn.class::isInstance);
    }
  }

  private boolean structure() {
    if (command.accepts("INHERITS")) {
      // A parent's columns come first.
      changes.addAll(
          0,
          CommandBuilder.names(parser.parenthesized(Names::qualified)).stream()
              .map(parent -> new TableChange.Inherit(parent, true))
              .toList());
    } else if (command.accepts("PARTITION BY")) {
      parser.next();
      command.skipParentheses();
      changes.add(new TableChange.Partitioned());
    } else if (command.accepts("PARTITIONED BY")) {
      parser.parenthesized(same -> partitionColumn());
    } else if (command.accepts("FOR VALUES")) {
      while (command.accepts("IN", "FROM", "TO", "WITH")) {
        command.skipParentheses();
      }
    } else {
      return hasColumns && parser.accept(DEFAULT);
    }
    return true;
  }

  private SqlNode partitionColumn() {
    SqlIdentifier name = Names.qualified(parser);
    if (parser.at(LEFT_PAREN)) {
      command.skipTerm();
      return name;
    } else if (!command.atEndOfItem()) {
      column(name, false);
    }
    changes.add(new TableChange.PartitionColumn(CommandBuilder.name(name)));
    return name;
  }

  private boolean storage() {
    Token start = parser.token();
    if (parser.accept(USING) || command.accepts("STORED AS", "STORED BY")) {
      provider =
          parser.at(STRING)
              ? Strings.string(parser)
              : command.name().last().toLowerCase(Locale.ROOT);
      if (provider.equals("inputformat")) {
        parser.skip(3);
      }
    } else if (command.accepts("LOCATION", "SERVER")) {
      command.skipTerm();
      changes.add(new TableChange.RowsElsewhere("they are kept outside, in files or on a server"));
    } else if (command.accepts("OPTIONS")) {
      command.skipParentheses();
      if (parser.textFrom(start).matches("(?is).*\\b(path|url)\\b.*")) {
        changes.add(
            new TableChange.RowsElsewhere("they are kept outside, in files or on a server"));
      }
    } else if (command.accepts("ON COMMIT DROP")) {
      changes.add(TableChange.RowsElsewhere.DROPPED_ON_COMMIT);
    } else if (command.accepts("ON COMMIT DELETE ROWS")) {
      changes.add(new TableChange.RowsElsewhere("it has an ON COMMIT clause"));
    } else {
      return false;
    }
    return true;
  }

  /** Clauses that bear on neither columns nor rows. */
  private boolean remark() {
    if (parser.at(WITH, LEFT_PAREN)) {
      parser.next();
      command.skipTerm();
    } else if (command.accepts(
        "COMMENT",
        "TBLPROPERTIES",
        "TABLESPACE",
        "CLUSTERED BY",
        "CLUSTER BY",
        "SORTED BY",
        "INTO",
        "WITH SERDEPROPERTIES",
        "ROW FORMAT SERDE",
        "FIELDS TERMINATED BY",
        "ESCAPED BY",
        "COLLECTION ITEMS TERMINATED BY",
        "MAP KEYS TERMINATED BY",
        "LINES TERMINATED BY",
        "NULL DEFINED AS",
        "WITH SCHEMA BINDING",
        "WITH SCHEMA COMPENSATION")) {
      if (!parser.at(AS)) {
        command.skipTerm();
      }
    } else {
      return command.accepts(
          "BUCKETS",
          "ROW FORMAT DELIMITED",
          "WITHOUT OIDS",
          "WITH OIDS",
          "ON COMMIT PRESERVE ROWS");
    }
    return true;
  }
}
