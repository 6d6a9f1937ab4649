//! Arithmetic and logic on plain numbers. True is 1 and false is 0.

/// Lets `floor(0.1 * 30)` be 3, as it is on paper.
const SLACK: f64 = 1e-9;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    Floor,
    Ceil,
    Abs,
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Negate => 0.0 - x,
            Self::Not => f64::from(x == 0.0),
            Self::Floor => (x + SLACK).floor(),
            Self::Ceil => (x - SLACK).ceil() + 0.0,
            Self::Abs => x.abs(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    And,
    Or,
}

impl Binary {
    /// Dividing by a zero that only the fight could reveal gives 0.
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        const HUGE: f64 = 1e15;
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => (a * b).clamp(-HUGE, HUGE),
            Self::Divide | Self::Remainder if b == 0.0 => 0.0,
            Self::Divide => (a / b).clamp(-HUGE, HUGE),
            Self::Remainder => a.rem_euclid(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => f64::from(a == b),
            Self::Unequal => f64::from(a != b),
            Self::Less => f64::from(a < b),
            Self::AtMost => f64::from(a <= b),
            Self::More => f64::from(a > b),
            Self::AtLeast => f64::from(a >= b),
            Self::And => f64::from(a != 0.0 && b != 0.0),
            Self::Or => f64::from(a != 0.0 || b != 0.0),
        }
    }

    pub fn compares(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::More | Self::AtLeast)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Min => "min",
            Self::Max => "max",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::More => ">",
            Self::AtLeast => ">=",
            Self::And => "and",
            Self::Or => "or",
        }
    }

    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Add | Self::Subtract => 5,
            Self::Multiply | Self::Divide | Self::Remainder => 6,
            Self::Min | Self::Max => 9,
            _ => 4,
        }
    }
}
