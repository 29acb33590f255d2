package dev.aragonite.expression;

import static dev.aragonite.testing.Fixtures.analyze;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.Test;

class ExpressionTest {
  private static final Types TYPES = Fixtures.TYPES;

  private final AttributeReference column =
      AttributeReference.of("a", Fixtures.FACTORY.createSqlType(SqlTypeName.INTEGER))
          .withQualifiers(List.of("s", "t"));

  private static Expression item(String sql) {
    return Alias.strip(analyze("select " + sql + " from t").expressions().get(0));
  }

  @Test
  void anAttributeKeepsItsIdThroughEveryChangeButNewInstance() {
    assertThat(column.qualifiedName(), is("s.t.a"));
    assertThat(
        column.withName("b").withQualifiers(List.of()).withNullability(true, TYPES).exprId(),
        is(column.exprId()));
    assertThat(column.withName("b").qualifiedName(), is("s.t.b"));
    assertThat(column.withNullability(true, TYPES).nullable(), is(true));
    assertThat(column.newInstance().exprId(), not(column.exprId()));
    assertThat(column.toAttribute(), sameInstance(column));
  }

  @Test
  void anAliasGivesAColumnWithItsChildsTypeAndMetadata() {
    Alias alias = Alias.of(column.withMetadata(Map.of("unit", "kg")), "weight");
    Attribute result = alias.toAttribute();
    assertThat(
        List.of(
            result.name(),
            result.exprId(),
            result.dataType(),
            result.metadata(),
            result.qualifiers()),
        contains("weight", alias.exprId(), column.dataType(), Map.of("unit", "kg"), List.of()));
    assertThat(alias.newInstance().exprId(), not(alias.exprId()));
  }

  @Test
  void anAttributeSetGoesByIdAlone() {
    Attribute other = column.newInstance();
    AttributeSet one = AttributeSet.of(List.of(column, column.withName("b")));
    AttributeSet both = one.union(AttributeSet.of(List.of(other)));
    assertThat(one.size(), is(1));
    assertThat(one.isSubsetOf(both), is(true));
    assertThat(both.minus(one), contains(other));
    assertThat(both.intersect(one), is(one));
  }

  @Test
  void knowsWhatIsFoldableAndDeterministic() {
    assertThat(
        Stream.of("1 + 2", "a + 1", "rand()").map(sql -> item(sql).foldable()).toList(),
        contains(true, false, false));
    assertThat(
        Stream.of("a + 1", "rand() + 1").map(sql -> item(sql).deterministic()).toList(),
        contains(true, false));
  }

  @Test
  void hasATypeAndReferencesOnceResolved() {
    Expression sum = item("a + b + a");
    assertThat(sum.dataType().getFullTypeString(), is("INTEGER"));
    assertThat(item("a + 1").nullable(), is(false));
    assertThat(
        sum.references().toList().stream().map(Attribute::name).toList(), contains("a", "b"));
  }

  @Test
  void anUnresolvedCallMayHaveResolvedChildren() {
    Expression call = UnresolvedFunction.of(Origin.NONE, SqlStdOperatorTable.ABS, column);
    assertThat(List.of(call.resolved(), call.childrenResolved()), contains(false, true));
    assertThat(
        call.withNewChildren(List.of(UnresolvedAttribute.of("a"))).childrenResolved(), is(false));
    assertThrows(IllegalStateException.class, call::dataType);
  }

  @Test
  void semanticEqualityIgnoresSpelling() {
    List<Expression> items =
        analyze("select A + 1, t.a + 1, b + 1 from t").expressions().stream()
            .map(Alias::strip)
            .toList();
    assertThat(items.get(0).semanticEquals(items.get(1)), is(true));
    assertThat(items.get(0).semanticEquals(items.get(2)), is(false));
  }

  @Test
  void aBinaryExpressionHasASymbol() {
    Expression comparison = item("a <= b");
    assertThat(((BinaryExpression) comparison).symbol(), is("<="));
    assertThat(comparison.prettyString(), is("(a <= b)"));
  }

  @Test
  void evaluatesOnARow() {
    Expression value = item("case when b is null then a * 2 else mod(a, b) end");
    List<Attribute> columns = value.references().toList();
    assertThat(value.eval(InputRow.of(columns, Arrays.asList(null, 21))), is(42));
    assertThat(value.eval(InputRow.of(columns, List.of(4, 21))), is(1));
    assertThat(item("upper('a') || 'b'").eval(InputRow.EMPTY), is("Ab"));
  }

  @Test
  void evaluatesAsTheDriverDoes() {
    assertThat(item("cast(0.5 as varchar)").eval(InputRow.EMPTY), is("0.5"));
    assertThat(
        item("'a.c' similar to 'a.c' and not 'abc' similar to 'a.c'").eval(InputRow.EMPTY),
        is(true));
    assertThrows(ArithmeticException.class, () -> item("2147483647 + 1").eval(InputRow.EMPTY));
  }

  @Test
  void backTicksProtectDots() {
    assertThat(UnresolvedAttribute.parse("t.`a.b`.`c``d`").parts(), contains("t", "a.b", "c`d"));
    assertThrows(AnalysisException.class, () -> UnresolvedAttribute.parse("t.`a"));
  }

  @Test
  void aWideIndexFindsNamesWithAndWithoutCase() {
    NameIndex index =
        new NameIndex(
            Nodes.concat(
                IntStream.range(0, 20).mapToObj(i -> "c" + i).toList(), List.of("C3", "Été")));
    assertThat(index.find("C3", Resolver.CASE_SENSITIVE), is(new int[] {20}));
    assertThat(index.find("C3", Resolver.CASE_INSENSITIVE), is(new int[] {3, 20}));
    assertThat(index.find("éTÉ", Resolver.CASE_INSENSITIVE), is(new int[] {21}));
  }
}
