package dev.aragonite.dialect.parser;

import static dev.aragonite.diagnostic.ErrorClass.PARSE_ERROR;
import static dev.aragonite.dialect.parser.TokenKind.ARRAY;
import static dev.aragonite.dialect.parser.TokenKind.COLON;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.GREATER;
import static dev.aragonite.dialect.parser.TokenKind.INTERVAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_BRACKET;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.LESS;
import static dev.aragonite.dialect.parser.TokenKind.MAP;
import static dev.aragonite.dialect.parser.TokenKind.NOT;
import static dev.aragonite.dialect.parser.TokenKind.NOT_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.NULL;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.QUOTED_NAME;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_BRACKET;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ROW;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

import dev.aragonite.calcite.syntax.IntervalTypeName;
import dev.aragonite.calcite.syntax.OpaqueTypeName;
import dev.aragonite.diagnostic.ErrorClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCollectionTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlMapTypeNameSpec;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlRowTypeNameSpec;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlUserDefinedTypeNameSpec;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/** Types. A name that the dialect does not list is left for the catalog. */
public final class DataTypes {
  private static final int MOST_DIMENSIONS = 16;

  private DataTypes() {}

  public static SqlDataTypeSpec type(Parser p) {
    p.enter();
    Token start = p.token();
    SqlTypeNameSpec name = name(p);
    if (p.has(Syntax.ARRAY_BRACKETS) && acceptDimensions(p)) {
      name = array(name, p.span(start));
    }
    for (int dimensions = 0; dimensions < MOST_DIMENSIONS && p.accept(ARRAY); dimensions++) {
      name = array(name, p.span(start));
    }
    p.leave();
    return new SqlDataTypeSpec(name, p.span(start));
  }

  /** Neither the number of dimensions nor their sizes are part of the type. */
  private static boolean acceptDimensions(Parser p) {
    boolean any = p.accept(ARRAY);
    while (p.accept(LEFT_BRACKET)) {
      p.accept(NUMBER);
      p.expect(RIGHT_BRACKET);
      any = true;
    }
    return any;
  }

  /** Calcite's CAST takes an interval type as its bare units. */
  public static SqlCall cast(
      Parser p, SqlOperator cast, Token start, SqlNode value, SqlDataTypeSpec type) {
    return p.call(
        cast,
        start,
        value,
        type.getTypeNameSpec() instanceof IntervalTypeName interval ? interval.units() : type);
  }

  private static SqlTypeNameSpec name(Parser p) {
    Token start = p.token();
    if (p.has(Syntax.ANGLE_TYPES) && (p.kind(1) == LESS || p.kind(1) == NOT_EQUALS)) {
      if (p.accept(ARRAY, LESS)) {
        SqlTypeNameSpec element = type(p).getTypeNameSpec();
        p.expectClosingAngle();
        return array(element, p.span(start));
      } else if (p.accept(MAP, LESS)) {
        SqlDataTypeSpec key = type(p);
        p.expect(COMMA);
        SqlDataTypeSpec value = type(p).withNullable(true);
        p.expectClosingAngle();
        return new SqlMapTypeNameSpec(key, value, p.span(start));
      } else if (p.acceptWord("STRUCT")) {
        return struct(p, start);
      }
    }
    if (p.accept(ROW, LEFT_PAREN)) {
      SqlTypeNameSpec row = fields(p, start);
      p.expect(RIGHT_PAREN);
      return row;
    } else if (p.accept(INTERVAL)) {
      if (Intervals.atUnit(p)) {
        return new IntervalTypeName(Intervals.qualifier(p), p.span(start));
      }
      modifiers(p);
      return p.dialect.types.containsKey("INTERVAL")
          ? new OpaqueTypeName("interval", p.span(start))
          : new SqlUserDefinedTypeNameSpec(
              new SqlIdentifier("interval", start.position()), p.span(start));
    }
    if (!Names.atName(p)) {
      throw p.expected("a type");
    }
    if (p.atWord("PG_CATALOG") && p.kind(1) == DOT) {
      p.skip(2);
    }
    return named(p, start);
  }

  private static SqlTypeNameSpec array(SqlTypeNameSpec element, SqlParserPos position) {
    return new SqlCollectionTypeNameSpec(element, SqlTypeName.ARRAY, position);
  }

  private static SqlTypeNameSpec struct(Parser p, Token start) {

    if (p.at(NOT_EQUALS) || p.at(LESS, GREATER)) {
      throw p.error(ErrorClass.UNSUPPORTED_FEATURE, start, "A struct with no field");
    }
    p.expect(LESS);
    SqlTypeNameSpec struct = fields(p, start);
    p.expectClosingAngle();
    return struct;
  }

  private static SqlTypeNameSpec fields(Parser p, Token start) {
    List<SqlIdentifier> names = new ArrayList<>();
    List<SqlDataTypeSpec> types = new ArrayList<>();
    do {
      names.add(Names.label(p));
      p.accept(COLON);
      types.add(type(p).withNullable(!p.accept(NOT, NULL)));
      if (p.acceptWord("COMMENT")) {
        Strings.string(p);
      }
    } while (p.accept(COMMA));
    return new SqlRowTypeNameSpec(p.span(start), names, types);
  }

  private static SqlTypeNameSpec named(Parser p, Token start) {
    boolean quoted = p.at(QUOTED_NAME);
    SqlIdentifier name = Names.qualified(p);
    String words = name.isSimple() ? name.getSimple().toUpperCase(Locale.ROOT) : "";
    if ((p.atWord("PRECISION") && words.equals("DOUBLE")) || p.atWord("VARYING")) {
      words += " " + p.upperText(p.next());
    }
    int[] numbers = modifiers(p);
    if (p.acceptWord("WITH", "TIME", "ZONE")) {
      words += " WITH TIME ZONE";
    } else if (p.acceptWord("WITHOUT", "TIME", "ZONE")) {
      words += " WITHOUT TIME ZONE";
    } else if (p.acceptWord("WITH", "LOCAL", "TIME", "ZONE")) {
      words += " WITH LOCAL TIME ZONE";
    }
    Dialect.Type type = p.dialect.types.get(quoted && words.equals("CHAR") ? "TEXT" : words);
    if (type == null) {
      return new SqlUserDefinedTypeNameSpec(
          words.contains(" ")
              ? new SqlIdentifier(words.toLowerCase(Locale.ROOT), p.span(start))
              : name,
          p.span(start));
    }
    SqlTypeName known = type.name();
    if (known == SqlTypeName.ANY) {
      return new OpaqueTypeName(type.label(), p.span(start));
    } else if (words.equals("FLOAT") && numbers.length == 1) {
      // Its precision is in bits.
      return new SqlBasicTypeNameSpec(numbers[0] <= 24 ? SqlTypeName.REAL : known, p.span(start));
    }
    if (numbers.length > (known.allowsScale() ? 2 : known.allowsPrec() ? 1 : 0)) {
      throw p.error(PARSE_ERROR, start, "The type " + words + " does not take these numbers");
    }
    int precision = numbers.length > 0 ? numbers[0] : type.precision();
    int scale = numbers.length > 1 ? numbers[1] : type.scale();
    return numbers.length > 1 || (numbers.length == 0 && scale >= 0)
        ? new SqlBasicTypeNameSpec(known, precision, scale, p.span(start))
        : new SqlBasicTypeNameSpec(known, precision, p.span(start));
  }

  /** The numbers in parentheses. An extension's type may have words too, which count as 0. */
  private static int[] modifiers(Parser p) {
    IntStream.Builder numbers = IntStream.builder();
    if (p.accept(LEFT_PAREN)) {
      do {
        boolean isWord = p.has(Syntax.ANY_TYPED_LITERAL) && p.accept(WORD);
        numbers.add(isWord ? 0 : p.accept(DASH) ? -Literals.integer(p) : Literals.integer(p));
      } while (p.accept(COMMA));
      p.expect(RIGHT_PAREN);
    }
    return numbers.build().toArray();
  }
}
