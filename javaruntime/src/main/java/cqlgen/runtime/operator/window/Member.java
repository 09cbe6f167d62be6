package cqlgen.runtime.operator.window;

/** A row or a pair that a selector has admitted. */
final class Member<L, R, K, T> {
  final L left;
  final R right;
  final Object instance;
  final K key;
  final Share<T> share;

  /** Kept while it is in the aggregates, so that it leaves them without a search. */
  Selector.Group<T> group;

  Member(L left, R right, Object instance, K key, Share<T> share) {
    this.left = left;
    this.right = right;
    this.instance = instance;
    this.key = key;
    this.share = share;
  }
}
