package example;

import dev.aragonite.Aragonite;
import dev.aragonite.calcite.QueryConverter;
import io.substrait.isthmus.ConverterProvider;
import io.substrait.isthmus.SubstraitRelVisitor;
import io.substrait.isthmus.sql.SubstraitSqlStatementParser;
import io.substrait.plan.Plan;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.validate.SqlValidator;

/** Makes Substrait plans with Aragonite, in place of isthmus's {@code SqlToSubstrait}. */
public final class SubstraitFrontEnd {
  private final ConverterProvider substrait = new ConverterProvider();
  private final QueryConverter converter;

  public SubstraitFrontEnd(Prepare.CatalogReader catalog) {
    converter =
        Aragonite.converter(catalog, substrait.getSqlOperatorTable(), SqlValidator.Config.DEFAULT);
  }

  public Plan.Root convert(String sql) throws SqlParseException {
    SqlNode statement = SubstraitSqlStatementParser.parseStatements(sql).get(0);
    RelOptCluster cluster =
        RelOptCluster.create(
            new HepPlanner(HepProgram.builder().build()),
            new RexBuilder(converter.types().factory()));
    RelRoot root = converter.convert(statement, cluster);
    return SubstraitRelVisitor.convert(root, substrait);
  }
}
