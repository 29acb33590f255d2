package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.CREATE;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.ON;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.TO;

import dev.aragonite.calcite.parse.Positions;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** CREATE. */
final class Creates {
  /** Objects that bear on neither columns nor rows. */
  private static final String[] PASSED_OVER =
      """
      ACCESS METHOD,CAST,COLLATION,CONVERSION,DATABASE,DEFAULT,EVENT TRIGGER,FOREIGN DATA WRAPPER,\
      GROUP,LANGUAGE,LARGE OBJECT,OPERATOR,OWNED,POLICY,PROCEDURAL LANGUAGE,PUBLICATION,ROLE,SERVER,\
      STATISTICS,SUBSCRIPTION,SYSTEM,TABLESPACE,TEXT SEARCH,TRANSFORM,TRUSTED,USER"""
          .split(",", -1);

  private Creates() {}

  static boolean acceptsPassedOver(CommandBuilder b) {
    return b.accepts(PASSED_OVER);
  }

  static @Nullable ObjectKind kind(CommandBuilder b) {
    boolean isSchema = b.parser.has(Syntax.HIVE_CLAUSES) && b.accepts("DATABASE", "NAMESPACE");
    String word =
        isSchema
            ? "SCHEMA"
            : b.acceptAny(
                "TABLE",
                "FOREIGN TABLE",
                "VIEW",
                "MATERIALIZED VIEW",
                "SCHEMA",
                "TYPE",
                "DOMAIN",
                "SEQUENCE",
                "FUNCTION",
                "AGGREGATE",
                "PROCEDURE",
                "ROUTINE");
    return word == null
        ? null
        : switch (word) {
          case "FOREIGN TABLE" -> ObjectKind.TABLE;
          case "DOMAIN" -> ObjectKind.TYPE;
          case "AGGREGATE", "PROCEDURE", "ROUTINE" -> ObjectKind.FUNCTION;
          default -> ObjectKind.valueOf(word.replace(' ', '_'));
        };
  }

  /** From after CREATE to the name; null for a kind of object that is not kept. */
  static Action.@Nullable Head head(CommandBuilder b) {
    boolean replaces = b.accepts("OR REPLACE", "REPLACE");
    boolean isGlobal = "GLOBAL".equals(b.acceptAny("GLOBAL", "LOCAL"));
    boolean isTemporary = b.accepts("TEMPORARY", "TEMP");
    b.accepts("UNLOGGED", "EXTERNAL", "RECURSIVE");
    ObjectKind kind = kind(b);
    if (kind == null) {
      return null;
    }
    boolean skips = b.accepts("IF NOT EXISTS");
    if (kind == ObjectKind.SCHEMA) {
      b.accepts("AUTHORIZATION");
    }
    return new Action.Head(
        kind,
        b.name(),
        replaces ? Action.IfExists.REPLACE : skips ? Action.IfExists.SKIP : Action.IfExists.FAIL,
        !isTemporary
            ? Action.Lifetime.LASTING
            : isGlobal && kind == ObjectKind.VIEW
                ? Action.Lifetime.GLOBAL
                : Action.Lifetime.TEMPORARY);
  }

  static Action create(CommandBuilder b) {
    Parser p = b.parser;
    Set<String> opening = new HashSet<>();
    for (int ahead = 0; ahead < 5 && p.kind(ahead).isWord(); ahead++) {
      String word = p.upperText(p.token(ahead));
      opening.add(word);
      if (!Set.of("OR", "REPLACE", "TEMP", "TEMPORARY").contains(word)) {
        break;
      }
    }
    Action.Head head = head(b);
    if (head == null) {
      return other(b);
    }
    return switch (head.kind()) {
      case SCHEMA -> schema(b, head);
      case TYPE -> opening.contains("DOMAIN") ? domain(b, head) : type(b, head);
      case SEQUENCE -> new Action.SetSequence(head.name(), head, counting(b));
      case FUNCTION -> Routines.routine(b, head, opening.contains("AGGREGATE"));
      default -> relation(b, head, opening.contains("RECURSIVE"));
    };
  }

  private static Action other(CommandBuilder b) {
    Parser p = b.parser;
    if (b.accepts("UNIQUE INDEX")) {
      return Constraints.uniqueIndex(b);
    } else if (b.accepts("EXTENSION")) {
      b.accepts("IF NOT EXISTS");
      String name = b.name().last();
      b.passOver();
      return new Action.CreateExtension(name);
    } else if (b.accepts("TRIGGER", "CONSTRAINT TRIGGER")) {
      return Constraints.trigger(b, ON);
    } else if (b.accepts("RULE")) {
      return Constraints.trigger(b, TO);
    } else if (b.accepts("INDEX")) {
      return Constraints.index(b);
    } else if (p.atWord("OPERATOR") && !p.isWord(1, "CLASS") && !p.isWord(1, "FAMILY")) {
      p.next();
      List<String> schema = p.kind(1) == DOT ? Names.label(p).names : List.of();
      p.accept(DOT);
      Token symbol = p.next();
      return new Action.CreateFunction(
          new Action.Head(
              ObjectKind.FUNCTION,
              new ObjectName(symbol.origin(), Nodes.concat(schema, List.of(p.text(symbol)))),
              Action.IfExists.REPLACE,
              Action.Lifetime.LASTING),
          List.of(),
          true,
          Action.Yield.VALUE,
          List.of(),
          b.words());
    } else if (acceptsPassedOver(b)) {
      return b.passOver();
    }
    throw p.expected("TABLE, VIEW or another kind of object");
  }

  private static Action schema(CommandBuilder b, Action.Head head) {
    while (!b.parser.atEndOfStatement() && !b.parser.at(CREATE)) {
      b.skipTerm();
    }
    return new Action.CreateSchema(head);
  }

  private static Action type(CommandBuilder b, Action.Head head) {
    Parser p = b.parser;
    List<String> labels = null;
    TableElements fields = new TableElements(b);
    if (b.accepts("AS ENUM")) {
      labels = new ArrayList<>();
      p.expect(LEFT_PAREN);
      while (!p.at(RIGHT_PAREN) && (labels.isEmpty() || p.accept(COMMA))) {
        labels.add(Strings.string(p));
      }
      p.expect(RIGHT_PAREN);
    } else if (p.accept(AS) && p.at(LEFT_PAREN)) {
      fields.list();
    } else {
      b.passOver();
    }
    return new Action.CreateType(head, labels, false, fields.changes);
  }

  private static Action domain(CommandBuilder b, Action.Head head) {
    b.parser.accept(AS);
    TableElements value = new TableElements(b);
    value.column(new SqlIdentifier("value", Positions.of(head.name().origin())), false);
    return new Action.CreateType(head, null, true, value.changes);
  }

  /** The options of a sequence, up to the end of the statement or of their parentheses. */
  static Action.Counting counting(CommandBuilder b) {
    Long value = null;
    Long step = null;
    Long least = null;
    while (!b.atEndOfItem()) {
      if (b.accepts("START WITH", "START", "RESTART WITH", "RESTART")) {
        value = b.parser.at(NUMBER) || b.parser.at(DASH) ? b.wholeNumber() : 1;
      } else if (b.accepts("INCREMENT BY", "INCREMENT")) {
        step = b.wholeNumber();
      } else if (!b.accepts("NO MINVALUE") && b.accepts("MINVALUE")) {
        least = b.wholeNumber();
      } else if (!b.atEndOfItem() && !b.parser.atWord("START") && !b.parser.atWord("INCREMENT")) {
        b.skipTerm();
      }
    }
    return new Action.Counting(value != null ? value : least, false, step);
  }

  private static Action relation(CommandBuilder b, Action.Head head, boolean isRecursive) {
    Parser p = b.parser;
    TableElements table = new TableElements(b);
    if (b.accepts("SHALLOW CLONE", "DEEP CLONE", "CLONE")) {
      SqlIdentifier original = Names.qualified(p);
      b.add(Selects.all(original, original.getParserPosition()));
      table.clauses();
      return new Action.CreateRelation(head, List.of(), table.changes, true);
    }
    table.source();
    Token start = p.token();
    SqlNodeList names =
        p.at(LEFT_PAREN) && !p.opensQuery(0) && atBareNames(p)
            ? p.parenthesized(Creates::commentedName)
            : SqlNodeList.EMPTY;
    if (p.at(LEFT_PAREN) && !p.opensQuery(0)) {
      table.list();
    }
    table.clauses();
    boolean isChecked =
        head.kind() == ObjectKind.VIEW
            && CommandBuilder.wordsOf(p.textFrom(start)).contains("check_option");
    if (!p.accept(AS) && !(p.has(Syntax.HIVE_CLAUSES) && Queries.atQuery(p))) {
      if (!names.isEmpty() || (head.kind() != ObjectKind.TABLE && !table.hasProvider())) {
        throw p.expected(head.kind() == ObjectKind.TABLE ? "a type for each column" : "AS");
      }
      return new Action.CreateRelation(head, List.of(), table.changes, true);
    }
    SqlNode query = Queries.query(p);
    if (isRecursive) {
      SqlParserPos span = p.span(start);
      SqlIdentifier self = new SqlIdentifier(head.name().last(), span);
      SqlNode item =
          new SqlWithItem(span, self, names, query, SqlLiteral.createBoolean(true, span));
      query = new SqlWith(span, SqlNodeList.of(item), Selects.all(self, span));
    }
    b.add(query);
    if (b.accepts("WITH CHECK OPTION", "WITH CASCADED CHECK OPTION", "WITH LOCAL CHECK OPTION")
        || isChecked) {
      table.changes.add(Constraints.unfollowed(null, List.of()));
    }
    return new Action.CreateRelation(head, CommandBuilder.names(names), table.changes, withRows(b));
  }

  private static boolean atBareNames(Parser p) {
    return p.kind(1) != RIGHT_PAREN
        && (p.kind(2) == COMMA
            || p.kind(2) == RIGHT_PAREN
            || (p.isWord(2, "COMMENT") && p.kind(3) == STRING));
  }

  private static SqlNode commentedName(Parser p) {
    SqlNode name = Names.simple(p);
    if (p.acceptWord("COMMENT")) {
      Strings.string(p);
    }
    return name;
  }

  static boolean withRows(CommandBuilder b) {
    return !"WITH NO DATA".equals(b.acceptAny("WITH NO DATA", "WITH DATA"));
  }

  /** With a query, CACHE TABLE makes a temporary view. */
  static Action cache(CommandBuilder b) {
    ObjectName name = b.name();
    if (b.accepts("OPTIONS")) {
      b.skipParentheses();
    }
    if (b.parser.atEndOfStatement()) {
      return new Action.Nothing();
    }
    b.parser.accept(AS);
    b.add(Queries.query(b.parser));
    return new Action.CreateRelation(
        new Action.Head(ObjectKind.VIEW, name, Action.IfExists.FAIL, Action.Lifetime.TEMPORARY),
        List.of(),
        List.of(),
        true);
  }
}
