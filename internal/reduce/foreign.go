package reduce

// A foreignKey names an operation that [Define] has added.
type foreignKey struct {
	id        ID
	signature uint64
}

var foreignOps = map[foreignKey]combiner{}

// Define adds a built-in operation that Go's types do not have, such as Sum on C's long double. The
// signature must be no Go type's. Call it only as a package is initialized.
func Define(id ID, signature uint64, combine func(dst, low, high []byte)) {
	foreignOps[foreignKey{id, signature}] = combine
}
