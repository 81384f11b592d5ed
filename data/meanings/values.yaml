# What cell values mean. Labels are compared without case, accents or punctuation.
version: 1

# Each step of a scale lists its spellings, separated by "|". A column whose labels all lie on one scale takes its order.
scales:
  - [strongly disagree|completely disagree, disagree, somewhat disagree|slightly disagree|tend to disagree,
    neutral|neither agree nor disagree|neither|undecided, somewhat agree|slightly agree|tend to agree, agree,
    strongly agree|completely agree]
  - [very dissatisfied|extremely dissatisfied|very unsatisfied, dissatisfied|unsatisfied, somewhat dissatisfied,
    neutral|neither satisfied nor dissatisfied, somewhat satisfied, satisfied, very satisfied, extremely satisfied]
  - [very unlikely|extremely unlikely, unlikely, somewhat unlikely, neutral, somewhat likely, likely, very likely,
    extremely likely]
  - [very unfavorable|very unfavorably, unfavorable, somewhat unfavorable|somewhat unfavorably,
    neutral|neither favorably nor unfavorably neutral, somewhat favorable|somewhat favorably, favorable,
    very favorable|very favorably]
  - [strongly oppose, oppose, somewhat oppose, neutral, somewhat support, support, strongly support]
  - [very negative, negative, neutral|mixed, positive, very positive]
  - [not at all|not|not at all important|not important, not very|notvery|not very important|not much, slightly|a little|slightly important,
    somewhat|some|somewhat important, moderately|moderately important, important, very|a lot|very important,
    extremely|extremely important]
  - [never, almost never, rarely|seldom, occasionally, sometimes, about half the time, often|frequently, usually, very often,
    almost always, always]
  - [never, rarely|seldom, yearly|annually|once a year, quarterly, monthly|once a month, fortnightly, weekly|once a week, daily|every day]
  - [very poor|very bad|terrible, poor|bad, below average, fair, average|ok|okay|neutral|medium|satisfactory, above average, good, very good,
    great|excellent|premium, outstanding|ideal]
  - [none, very low|lowest, low, medium low, medium|moderate|normal|mid|middle|med, medium high, high, very high|highest,
    urgent, critical|extreme]
  - [low income, lower middle income, middle income, upper middle income, high income]
  - [none, trivial, minor|mild|slight|light, moderate|medium, major|serious|heavy|substantial, severe, critical,
    fatal|blocker|destroyed]
  - [xxs, xs|extra small|tiny, s|small, m|medium, l|large|big, xl|extra large|very large, xxl|2xl, xxxl|3xl]
  - [beginner|novice|easy, intermediate|medium|moderate, advanced|hard|difficult, expert]
  - [intern, entry|entry level, junior, mid|mid level, senior, lead, principal, executive]
  - [freshman, sophomore, junior, senior, graduate]
  - [none, primary|elementary, less than high school|less than high school degree|lt high school|less than hs, some high school,
    secondary|high school|highschool|hs|hs grad|high school degree|high school graduate, some college|some college or associate degree,
    associate|associates|junior college|associate s degree, tertiary|college|bachelor|bachelors|bachelor s|bachelor degree|bachelor s degree,
    master|masters|master s|master s degree|graduate degree|graduate|postgraduate, phd|doctorate|doctoral degree]
  - [infant, child|children, teen|teenager|juvenile, young adult, adult, middle aged, senior|elderly]
  - [extremely liberal, very liberal, liberal, slightly liberal|somewhat liberal, moderate,
    slightly conservative|somewhat conservative, conservative, very conservative, extremely conservative]
  - [lower|lower class, working class, lower middle|lower middle class, middle|middle class, upper middle|upper middle class,
    upper|upper class]
  - [underweight, normal|normal weight|healthy weight, overweight, obese]
  - [not too happy|unhappy, pretty happy|fairly happy|happy, very happy]
  - [much worse, worse|somewhat worse, same|about the same|no change|unchanged, better|somewhat better, much better]
  - [spring, summer, autumn|fall, winter]
  - [dawn|early morning, morning, day|midday|noon, afternoon, dusk|evening, night]
  - [first|1st, second|2nd, third|3rd, fourth|4th, fifth|5th]
  - [bronze, silver, gold, platinum, diamond]

# Answers that lie on no scale. They come last.
off_scale: [other, others, unknown, don t know, do not know, not sure, unsure, no opinion, no answer, n a, na, missing,
  not applicable, not stated, not specified, prefer not to answer, prefer not to say, refused, unfamiliar n a, total, all,
  all ages]

# Words beside a number that make it a step ("Week 2", "3 stars"), where "Store 2" is only a name.
steps: [week, w, wk, day, month, year, fy, q, hour, minute, grade, level, stage, step, phase, round, tier, wave, period,
  season, star, bedroom, decile, quintile, quartile, class, priority, p]

# Words that open a band downwards or upwards.
below: [under, less, below, fewer, younger, up to, before, unter]
above: [over, more, above, older, plus, and up, after, uber]

# In a column of countries, a member that is no country and holds one of these words is a group of countries.
# So is one that `askplot.language.totals` knows, such as World. Parts count only beside a whole, or among many countries.
country_groups:
  whole: [european union, euro area, eurozone, eu, eu27, eu28, oecd]
  part: [income, countries, small states, island states, arab states, nations, members, african union,
    region, economies, developed, developing, dividend, situations, africa, asia, europe, america,
    americas, oceania, pacific, caribbean, middle east, g7, g20, opec, asean, brics, ida, ibrd]
# Likewise in a column of US states.
us_state_groups:
  whole: [united states, us, u s, usa]
  part: [northeast, midwest, south, west, new england, atlantic, central, mountain, pacific]
