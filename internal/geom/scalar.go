package geom

import "math"

// Clamp returns x, held between low and high.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// AtLeastZero is max(0, x) in fewer instructions.
func AtLeastZero(x float64) float64 { return float64((x + math.Abs(x)) * 0.5) }

// Lerp returns the value a fraction t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

// SinCos returns the sine and cosine of an angle in degrees, to 1e-11.
func SinCos(degrees float64) (sin, cos float64) {
	quarter := 0
	if degrees < -45 || degrees > 45 {
		degrees = math.Mod(degrees, 360)
		turns := math.Round(degrees / 90)
		degrees -= float64(turns * 90)
		quarter = int(turns) & 3
	}
	x := float64(degrees * (math.Pi / 180))
	xx := float64(x * x)
	sin = float64(x * series(xx, 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880, -1.0/39916800))
	cos = 1 + float64(xx*series(xx, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800, 1.0/479001600))
	switch quarter {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

func series(x, a, b, c, d, e, f float64) float64 {
	return a + float64(x*(b+float64(x*(c+float64(x*(d+float64(x*(e+float64(x*f)))))))))
}

// Pow returns x to the power y. Whole powers multiply, so that 2**10 is
// exactly 1024; others are good to about twelve digits, and 9**0.5 is exactly 3.
func Pow(x, y float64) float64 {
	whole := y == math.Floor(y)
	switch {
	case whole && math.Abs(y) <= 1<<30:
		return wholePower(x, int(y))
	case whole && math.Signbit(x) && math.Abs(math.Mod(y, 2)) == 1:
		return -Pow(-x, y)
	case whole:
		x = math.Abs(x)
	case x < 0 || math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	}
	switch {
	case x == 1:
		return 1
	case x == 0 || math.IsInf(x, 0):
		return wholePower(x, int(math.Copysign(1, y)))
	}
	result := exp(float64(y * log(x)))
	// An integer attribute floors its value, so a root must not fall just short.
	if near := math.Round(result); math.Abs(result-near) <= 1e-12*near {
		return near
	}
	return result
}

func wholePower(x float64, n int) float64 {
	if n < 0 {
		return 1 / wholePower(x, -n)
	}
	result := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			result *= x
		}
		x *= x
	}
	return result
}

func log(x float64) float64 {
	fraction, power := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, power = fraction+fraction, power-1
	}
	z := (fraction - 1) / (fraction + 1)
	zz := float64(z * z)
	tail := series(zz, 1.0/11, 1.0/13, 1.0/15, 1.0/17, 1.0/19, 1.0/21)
	return float64(2*z*series(zz, 1, 1.0/3, 1.0/5, 1.0/7, 1.0/9, tail)) + float64(float64(power)*math.Ln2)
}

func exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = Clamp(x, -800, 800) // past the range of a float64 either way
	power := math.Round(x / math.Ln2)
	r := x - float64(power*math.Ln2)
	tail := series(r, 1.0/120, 1.0/720, 1.0/5040, 1.0/40320, 1.0/362880, 1.0/3628800)
	return math.Ldexp(series(r, 1, 1, 1.0/2, 1.0/6, 1.0/24, tail), int(power))
}
