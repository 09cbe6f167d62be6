package cqlgen.runtime.storm;

import cqlgen.runtime.database.Database;
import cqlgen.runtime.database.Statement;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.operator.ReadSQL;
import cqlgen.runtime.operator.SqlStatement;
import cqlgen.runtime.state.Saved;

/** Pairs each event with every row that a SELECT gives for it. */
public final class ReadSQLBolt<I, R, O> extends SqlBolt<I, R, O> {
  private static final long serialVersionUID = 1L;

  public ReadSQLBolt(
      String id, Schema<O> schema, SqlStatement<I, R> statement, Pairing<I, R, O> pairing) {
    super(id, schema, statement, pairing);
    savesStateAs(Saved.COUNTS);
  }

  @Override
  Statement prepareOn(Database connection) {
    return statement.prepareRead(connection, query.place());
  }

  @Override
  Operator operator(Output<O> out) {
    return new ReadSQL<>(statement, connect(), pairing, out);
  }
}
