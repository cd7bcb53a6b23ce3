package network

import "github.com/viterin/vek/vek32"

// A matrix holds its rows one after another.
type matrix struct {
	values  []float32
	columns int
}

func newMatrix(rows, columns int) matrix { return matrix{make([]float32, rows*columns), columns} }

func (m matrix) row(i int) []float32 { return m.values[i*m.columns:][:m.columns:m.columns] }

// apply sets out to in times the matrix, whose row beyond in's length, if it has one, is a bias.
// It takes one vector at a time, since the library would start threads for many.
func (m matrix) apply(out, in []float32) []float32 {
	out = vek32.MatMul_Into(out, in, m.values[:len(in)*m.columns], len(in))
	if len(m.values) > len(in)*m.columns {
		add(out, m.row(len(in)))
	}
	return out
}

// times is apply into a new vector.
func (m matrix) times(in []float32) []float32 { return m.apply(make([]float32, m.columns), in) }

func add(sum, term []float32) { vek32.Add_Inplace(sum, term) }

func rectify(x []float32) { vek32.MaximumNumber_Inplace(x, 0) }

// squash turns each x into 1/(1+e^x). The weights before it are stored negated, which makes it the logistic function.
func squash(x []float32) {
	exp(x)
	vek32.AddNumber_Inplace(x, 1)
	vek32.Inv_Inplace(x)
}

// exp keeps within the range where no result overflows or loses precision.
func exp(x []float32) {
	const bound = 30
	vek32.MaximumNumber_Inplace(x, -bound)
	vek32.MinimumNumber_Inplace(x, bound)
	vek32.Exp_Inplace(x)
}

// softmax turns scores into probabilities.
func softmax(x []float32) {
	vek32.SubNumber_Inplace(x, vek32.Max(x))
	exp(x)
	vek32.DivNumber_Inplace(x, vek32.Sum(x))
}
