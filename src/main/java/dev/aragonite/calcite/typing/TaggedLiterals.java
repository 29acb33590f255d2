package dev.aragonite.calcite.typing;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;

/** Reads literals that are written as the name of a type and a string. */
final class TaggedLiterals {

  private final Prepare.CatalogReader catalog;
  private final Types types;
  private final Map<String, Optional<SqlTypeName>> meanings = new HashMap<>();

  TaggedLiterals(Prepare.CatalogReader catalog, Types types) {
    this.catalog = catalog;
    this.types = types;
  }

  Expression resolve(UnresolvedLiteral literal) {
    Origin origin = literal.origin();
    Optional<SqlTypeName> meaning = meanings.computeIfAbsent(literal.typeName(), this::lookUp);
    if (meaning.isEmpty()) {
      return new ErrorExpression(origin, ErrorClass.TYPE_NOT_FOUND.at(origin, literal.typeName()));
    }
    DateString date = meaning.get() == SqlTypeName.DATE ? PlainDates.read(literal.text()) : null;
    if (date != null) {
      return new Literal(origin, date, types.of(SqlTypeName.DATE));
    }
    try {
      SqlUnknownLiteral written =
          (SqlUnknownLiteral)
              SqlLiteral.createUnknown(literal.typeName(), literal.text(), SqlParserPos.ZERO);
      return SqlLiterals.read(written.resolve(meaning.get()), origin, types);
    } catch (RuntimeException | AssertionError e) {
      return SqlLiterals.invalid(
          origin, "'" + literal.text() + "' is not a valid " + literal.typeName());
    }
  }

  private Optional<SqlTypeName> lookUp(String name) {
    RelDataType named = catalog.getNamedType(new SqlIdentifier(name, SqlParserPos.ZERO));
    try {
      return Optional.of(named == null ? SqlTypeName.lookup(name) : named.getSqlTypeName());
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
