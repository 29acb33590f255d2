package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AMPERSAND;
import static dev.aragonite.dialect.parser.TokenKind.AND;
import static dev.aragonite.dialect.parser.TokenKind.ARROW;
import static dev.aragonite.dialect.parser.TokenKind.AT;
import static dev.aragonite.dialect.parser.TokenKind.BANG;
import static dev.aragonite.dialect.parser.TokenKind.BANG_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.BAR;
import static dev.aragonite.dialect.parser.TokenKind.BETWEEN;
import static dev.aragonite.dialect.parser.TokenKind.CARET;
import static dev.aragonite.dialect.parser.TokenKind.COLLATE;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DIV;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_BAR;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.GREATER;
import static dev.aragonite.dialect.parser.TokenKind.GREATER_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.ILIKE;
import static dev.aragonite.dialect.parser.TokenKind.IN;
import static dev.aragonite.dialect.parser.TokenKind.IS;
import static dev.aragonite.dialect.parser.TokenKind.ISNULL;
import static dev.aragonite.dialect.parser.TokenKind.LESS;
import static dev.aragonite.dialect.parser.TokenKind.LESS_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.LIKE;
import static dev.aragonite.dialect.parser.TokenKind.NOT;
import static dev.aragonite.dialect.parser.TokenKind.NOTNULL;
import static dev.aragonite.dialect.parser.TokenKind.NOT_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.NOT_GREATER;
import static dev.aragonite.dialect.parser.TokenKind.NOT_LESS;
import static dev.aragonite.dialect.parser.TokenKind.NULL_SAFE_EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.OPERATOR;
import static dev.aragonite.dialect.parser.TokenKind.OR;
import static dev.aragonite.dialect.parser.TokenKind.OVERLAPS;
import static dev.aragonite.dialect.parser.TokenKind.PERCENT;
import static dev.aragonite.dialect.parser.TokenKind.PIPE;
import static dev.aragonite.dialect.parser.TokenKind.PLUS;
import static dev.aragonite.dialect.parser.TokenKind.QUESTION;
import static dev.aragonite.dialect.parser.TokenKind.REGEXP;
import static dev.aragonite.dialect.parser.TokenKind.RLIKE;
import static dev.aragonite.dialect.parser.TokenKind.SHIFT_LEFT;
import static dev.aragonite.dialect.parser.TokenKind.SHIFT_RIGHT;
import static dev.aragonite.dialect.parser.TokenKind.SHIFT_RIGHT_UNSIGNED;
import static dev.aragonite.dialect.parser.TokenKind.SIMILAR;
import static dev.aragonite.dialect.parser.TokenKind.SLASH;
import static dev.aragonite.dialect.parser.TokenKind.STAR;
import static dev.aragonite.dialect.parser.TokenKind.TILDE;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** The dialects that the parser reads. */
public final class Dialects {
  public static final Dialect SPARK =
      new Dialect(
          Quoting.BACK_TICK,
          Casing.UNCHANGED,
          EnumSet.of(
              Syntax.BACKSLASH_ESCAPES,
              Syntax.DOUBLE_QUOTED_STRINGS,
              Syntax.NUMBER_SUFFIXES,
              Syntax.HINTS,
              Syntax.KEYWORDS_AS_NAMES,
              Syntax.LAMBDAS,
              Syntax.NAMED_FIELDS,
              Syntax.STAR_EXCEPT,
              Syntax.ANGLE_TYPES,
              Syntax.MULTI_UNIT_INTERVALS,
              Syntax.UNIT_ARGUMENTS,
              Syntax.BARE_VALUES,
              Syntax.LOOSE_JOINS,
              Syntax.HIVE_CLAUSES,
              Syntax.TABLE_OPTIONS,
              Syntax.COLONS,
              Syntax.PIVOTS,
              Syntax.PIPES,
              Syntax.IDENTIFIER_CLAUSE),
          words("AS ELSE FROM HAVING JOIN ON SELECT THEN UNION WHEN WHERE"),
          words(
              """
              AND ANTI CLUSTER CROSS DISTRIBUTE EXCEPT FETCH FOR FULL GROUP INNER INSERT INTERSECT
              LATERAL LEFT LIMIT MINUS NATURAL NOT OFFSET OR ORDER PIVOT QUALIFY RIGHT SEMI SET SORT
              TABLESAMPLE UNPIVOT USING WINDOW WITH"""),
          new Operators()
              .infix(OR)
              .infix(AND)
              .prefix(NOT, BANG)
              .infix(IS, IN, BETWEEN, LIKE, ILIKE, RLIKE, REGEXP, SIMILAR)
              .infix(
                  EQUALS,
                  DOUBLE_EQUALS,
                  NULL_SAFE_EQUALS,
                  NOT_EQUALS,
                  BANG_EQUALS,
                  LESS,
                  LESS_EQUALS,
                  GREATER,
                  GREATER_EQUALS,
                  NOT_LESS,
                  NOT_GREATER)
              .infix(BAR)
              .infix(CARET)
              .infix(AMPERSAND)
              .infix(SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED)
              .infix(PLUS, DASH, DOUBLE_BAR)
              .infix(STAR, SLASH, PERCENT, DIV)
              .prefix(PLUS, DASH, TILDE)
              .infix(COLLATE)
              .meaning(DOUBLE_EQUALS, SqlStdOperatorTable.EQUALS)
              .meaning(NULL_SAFE_EQUALS, SqlStdOperatorTable.IS_NOT_DISTINCT_FROM)
              .meaning(NOT_LESS, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL)
              .meaning(NOT_GREATER, SqlStdOperatorTable.LESS_THAN_OR_EQUAL),
          types(
              """
              BOOLEAN: BOOLEAN
              TINYINT: TINYINT, BYTE
              SMALLINT: SMALLINT, SHORT
              INTEGER: INTEGER, INT
              BIGINT: BIGINT, LONG
              REAL: REAL, FLOAT
              DOUBLE: DOUBLE, DOUBLE PRECISION
              DECIMAL 10: DECIMAL, DEC, NUMERIC
              CHAR: CHAR, CHARACTER
              VARCHAR: VARCHAR, STRING
              VARBINARY: BINARY, VARBINARY
              DATE: DATE
              TIME: TIME, TIME WITHOUT TIME ZONE
              TIMESTAMP: TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP WITHOUT TIME ZONE
              TIMESTAMP: TIMESTAMP WITH LOCAL TIME ZONE
              NULL: VOID
              VARIANT: VARIANT"""));

  public static final Dialect POSTGRESQL =
      new Dialect(
          Quoting.DOUBLE_QUOTE,
          Casing.TO_LOWER,
          EnumSet.of(
              Syntax.STRING_PREFIXES,
              Syntax.DOLLARS,
              Syntax.NUMBER_BASES,
              Syntax.EXACT_EXPONENTS,
              Syntax.NAMED_PARAMETERS,
              Syntax.KEYWORD_LABELS,
              Syntax.FREE_OPERATORS,
              Syntax.PSQL_SCRIPTS,
              Syntax.ARRAY_BRACKETS,
              Syntax.ANY_TYPED_LITERAL,
              Syntax.WRITE_CLAUSES,
              Syntax.ROW_CLAUSES,
              Syntax.FUNCTIONS_IN_FROM,
              Syntax.EMPTY_SELECT_LIST),
          words(
              """
              ALL ANALYSE ANALYZE AND ANY ARRAY AS ASC ASYMMETRIC BOTH CASE CAST CHECK COLLATE COLUMN
              CONSTRAINT CREATE CROSS DEFAULT DEFERRABLE DESC DISTINCT DO ELSE END EXCEPT FALSE FETCH
              FOR FOREIGN FROM FULL GRANT GROUP HAVING ILIKE IN INITIALLY INNER INTERSECT INTO IS
              ISNULL JOIN LATERAL LEADING LEFT LIKE LIMIT NATURAL NOT NOTNULL NULL OFFSET ON ONLY OR
              ORDER OUTER OVERLAPS PLACING PRIMARY REFERENCES RETURNING RIGHT SELECT SIMILAR SOME
              SYMMETRIC TABLE TABLESAMPLE THEN TO TRAILING TRUE UNION UNIQUE USING VARIADIC WHEN WHERE
              WINDOW WITH"""),
          words("SET"),
          new Operators()
              .infix(OR)
              .infix(AND)
              .prefix(NOT)
              .infix(IS, ISNULL, NOTNULL)
              .infix(EQUALS, NOT_EQUALS, BANG_EQUALS, LESS, LESS_EQUALS, GREATER, GREATER_EQUALS)
              .infix(IN, BETWEEN, LIKE, ILIKE, SIMILAR, OVERLAPS)
              .infix(
                  OPERATOR,
                  DOUBLE_BAR,
                  ARROW,
                  TILDE,
                  AMPERSAND,
                  BAR,
                  SHIFT_LEFT,
                  SHIFT_RIGHT,
                  SHIFT_RIGHT_UNSIGNED,
                  QUESTION,
                  NULL_SAFE_EQUALS,
                  DOUBLE_EQUALS,
                  PIPE)
              .prefix(OPERATOR, TILDE)
              .infix(PLUS, DASH)
              .infix(STAR, SLASH, PERCENT)
              .infix(CARET)
              .infix(AT)
              .infix(COLLATE)
              .prefix(PLUS, DASH)
              .meaning(OVERLAPS, SqlStdOperatorTable.OVERLAPS),
          types(
              """
              BOOLEAN: BOOLEAN, BOOL
              SMALLINT: SMALLINT, INT2
              INTEGER: INTEGER, INT, INT4
              BIGINT: BIGINT, INT8, OID
              REAL: REAL, FLOAT4
              DOUBLE: DOUBLE PRECISION, DOUBLE, FLOAT, FLOAT8
              DECIMAL 1000 20: DECIMAL, DEC, NUMERIC
              CHAR: CHAR, CHARACTER, NCHAR
              VARCHAR: VARCHAR, TEXT, CHARACTER VARYING, CHAR VARYING, NCHAR VARYING, BPCHAR, NAME
              VARBINARY: BYTEA
              DATE: DATE
              TIME: TIME, TIME WITHOUT TIME ZONE
              TIME_WITH_LOCAL_TIME_ZONE: TIMETZ, TIME WITH TIME ZONE
              TIMESTAMP: TIMESTAMP, TIMESTAMP WITHOUT TIME ZONE
              TIMESTAMP_WITH_LOCAL_TIME_ZONE: TIMESTAMPTZ, TIMESTAMP WITH TIME ZONE
              UUID: UUID
              inet: INET, CIDR
              bit: BIT, VARBIT, BIT VARYING
              ANY: INTERVAL, JSON, JSONB, JSONPATH, XML, MONEY, MACADDR, MACADDR8, TSVECTOR, TSQUERY
              ANY: POINT, LINE, LSEG, BOX, PATH, POLYGON, CIRCLE, RECORD, VOID, REFCURSOR, UNKNOWN
              ANY: INT4RANGE, INT8RANGE, NUMRANGE, DATERANGE, TSRANGE, TSTZRANGE, INT4MULTIRANGE
              ANY: INT8MULTIRANGE, NUMMULTIRANGE, DATEMULTIRANGE, TSMULTIRANGE, TSTZMULTIRANGE
              ANY: REGCLASS, REGCOLLATION, REGCONFIG, REGDICTIONARY, REGNAMESPACE, REGOPER, REGPROC
              ANY: REGOPERATOR, REGPROCEDURE, REGROLE, REGTYPE, ACLITEM, CID, TID, XID, XID8, PG_LSN
              ANY: INT2VECTOR, OIDVECTOR, PG_NODE_TREE, PG_SNAPSHOT, TXID_SNAPSHOT
              ANY: CITEXT, HSTORE, LTREE, LQUERY, LTXTQUERY, GEOMETRY, GEOGRAPHY, VECTOR"""));

  private Dialects() {}

  private static Set<TokenKind> words(String words) {
    return Arrays.stream(words.split("\\s+"))
        .map(TokenKind::valueOf)
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(TokenKind.class)));
  }

  /**
   * Each line has Calcite's type or an opaque one, any default precision and scale, and the
   * dialect's names for it. After ANY, each name is an opaque type of its own.
   */
  private static Map<String, Dialect.Type> types(String table) {
    Map<String, Dialect.Type> types = new HashMap<>();
    for (String line : table.split("\n", -1)) {
      String[] names = line.split("[:,] ", -1);
      String[] type = names[0].split(" ", -1);
      int precision = type.length > 1 ? Integer.parseInt(type[1]) : -1;
      int scale = type.length > 2 ? Integer.parseInt(type[2]) : -1;
      for (int i = 1; i < names.length; i++) {
        String label = (type[0].equals("ANY") ? names[i] : type[0]).toLowerCase(Locale.ROOT);
        SqlTypeName name = SqlTypeName.get(type[0]);
        types.put(
            names[i],
            new Dialect.Type(name == null ? SqlTypeName.ANY : name, precision, scale, label));
      }
    }
    return types;
  }
}
