package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DEFAULT;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ORDER;
import static dev.aragonite.dialect.parser.TokenKind.PERCENT;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.STAR;
import static java.util.Objects.requireNonNullElse;

import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDataTypeSpec;

/** The signatures of functions and aggregates. Their bodies are passed over. */
final class Routines {
  private Routines() {}

  static Action routine(CommandBuilder b, Action.Head head, boolean isAggregate) {
    Parser p = b.parser;
    List<Action.Slot> parameters = new ArrayList<>();
    List<Action.Slot> results = new ArrayList<>();
    // A function that is only a class may take anything.
    boolean variadic = !p.at(LEFT_PAREN) || (isAggregate && p.kind(2) == EQUALS);
    if (!variadic) {
      variadic = parameters(b, parameters, results);
    }
    Action.Yield gives = isAggregate ? Action.Yield.AGGREGATE : Action.Yield.VALUE;
    if (isAggregate) {
      results.add(new Action.Slot(null, state(b), false));
    } else if (b.accepts("RETURNS TABLE")) {
      gives = Action.Yield.ROWS;
      if (p.at(LEFT_PAREN)) {
        parameters(b, results, results);
      }
    } else if (!b.accepts("RETURNS NULL ON") && b.accepts("RETURNS")) {
      gives = b.accepts("SETOF") ? Action.Yield.ROWS : gives;
      int type = type(b);
      if (results.isEmpty()) {
        results.add(new Action.Slot(null, type, false));
      }
    }
    return new Action.CreateFunction(head, parameters, variadic, gives, results, b.words());
  }

  /** The parameters by which a statement names one overload. */
  static Action.CreateFunction overload(CommandBuilder b, ObjectName name) {
    List<Action.Slot> parameters = new ArrayList<>();
    boolean variadic = parameters(b, parameters, new ArrayList<>());
    return new Action.CreateFunction(
        new Action.Head(ObjectKind.FUNCTION, name, Action.IfExists.SKIP, Action.Lifetime.LASTING),
        parameters,
        variadic,
        Action.Yield.VALUE,
        List.of(),
        Set.of());
  }

  /** Tells whether the last parameter takes any number of values. */
  private static boolean parameters(CommandBuilder b, List<Action.Slot> in, List<Action.Slot> out) {
    Parser p = b.parser;
    boolean variadic = false;
    p.expect(LEFT_PAREN);
    p.accept(STAR);
    while (!p.accept(RIGHT_PAREN)) {
      String mode =
          requireNonNullElse(b.acceptAny("INOUT", "IN OUT", "IN", "OUT", "VARIADIC"), "IN");
      String name = atType(p) ? null : Names.label(p).getSimple();
      mode =
          requireNonNullElse(
              name == null ? null : b.acceptAny("INOUT", "IN", "OUT", "VARIADIC"), mode);
      Action.Slot slot = new Action.Slot(name, type(b), p.at(DEFAULT) || p.at(EQUALS));
      skipDefault(b);
      variadic |= mode.equals("VARIADIC");
      if (mode.startsWith("IN")) {
        in.add(slot);
      }
      if (mode.endsWith("OUT")) {
        out.add(slot);
      }
      if (!p.at(RIGHT_PAREN) && !b.accepts("ORDER BY")) {
        p.expect(COMMA);
      }
    }
    return variadic;
  }

  private static void skipDefault(CommandBuilder b) {
    if (b.parser.accept(DEFAULT) || b.parser.accept(EQUALS)) {
      Expressions.expression(b.parser);
    }
    if (!b.parser.at(ORDER)) {
      b.skipItem();
    }
  }

  /** Whether a parameter starts with its type, having no name. */
  private static boolean atType(Parser p) {
    return !Names.isWordOrQuoted(p.kind(1))
        || Stream.of("PRECISION", "VARYING", "WITH", "WITHOUT", "DEFAULT", "ARRAY", "ORDER")
            .anyMatch(word -> p.isWord(1, word));
  }

  private static int type(CommandBuilder b) {
    SqlDataTypeSpec type = DataTypes.type(b.parser);
    // The type of a column, as in t.c%TYPE.
    boolean isOfColumn = b.parser.accept(PERCENT) && b.accepts("TYPE", "ROWTYPE");
    return isOfColumn ? Command.ABSENT : b.formula(b.nullOf(type));
  }

  /** An aggregate gives its state, unless a last function changes that. */
  private static int state(CommandBuilder b) {
    Parser p = b.parser;
    int type = Command.ABSENT;
    boolean isChanged = false;
    p.expect(LEFT_PAREN);
    do {
      isChanged |= p.atWord("FINALFUNC");
      if (b.accepts("STYPE") && p.accept(EQUALS)) {
        type = type(b);
      }
      b.skipItem();
    } while (p.accept(COMMA));
    p.expect(RIGHT_PAREN);
    return isChanged ? Command.ABSENT : type;
  }
}
