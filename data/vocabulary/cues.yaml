# Phrases that say what to do with the data: kind of cue, then its value, then the phrases.
# Case, hyphens and plurals don't matter. "(a|b)" is a choice, and "(a|)" an optional word.
version: 1

chart:
  bar: >
    (bar|column|vertical bar) (chart|graph|plot|diagram|), barchart, bargraph, barplot, as columns, lollipop (chart|)
  line: >
    line (chart|graph|plot|diagram|), multi line (chart|graph|), linechart, linegraph, lineplot, curve, sparkline,
    trend (chart|graph)
  area: area (chart|graph|plot), as (an|) area, stacked area, stream graph, streamgraph
  scatter: >
    scatter (chart|graph|plot|diagram|points|) (matrix|), scatterplot (matrix|), scattergram, scatterchart, scattergraph,
    (xy|x y|point|dot|bubble|correlation) (chart|graph|plot), xyplot, x yplot, point cloud, bubble
  histogram: histogram, hist, (frequency|density) (chart|graph|plot)
  box: box (chart|graph|plot|and whisker|and whisker plot), boxplot, as boxes, violin (chart|plot|)
  pie: (pie|donut|doughnut|ring|circle) (chart|graph|plot|diagram), pie, donut, doughnut, piechart
  heatmap: heat map, heatmap, cross tab, crosstab, matrix
  treemap: tree map, treemap
  sankey: (sankey|alluvial|flow) (chart|diagram|plot), sankey, flow
  map: (world|us|choropleth|geographic|) map, choropleth, mapped, (geographic|geographical) (distribution|spread), geographically, on (a|the) globe
  table: (as|in|into) (a|) (table|tabular form), table of, tabulate, as a list, pivot table
  value: (as|in) a (single|big) (number|value|figure), kpi

points:
  any: point, dot, circle, marker, pair, cluster, individual

layout:
  stack: stacked, stack, stacking, on top of (each other|one another), (pile|piled) up
  group: clustered, side by side, dodged, unstacked, unstack, next to each other, adjacent
  percent: 100 (%|percent) stacked, stacked to 100 (%|percent), normalized, normalised
  horizontal: horizontal, horizontally, sideways
  vertical: vertical, vertically, upright
  log: log (scale|axis), logarithmic (scale|axis|)
  trend: (trend|regression|fit|fitted|best fit) line, trendline, line of best fit, linear (fit|trend)

axis:
  x: (x|horizontal) (axis|), xaxis, abscissa, (along|across|on|at) the bottom, (on|to) columns, as the columns
  y: (y|vertical) (axis|), yaxis, ordinate, (up|on|along|down) the side, (on|to) rows, as (the|) rows

channel:
  color: >
    (color|colour|colored|coloured|coloring|colouring|color coded|colour coded) (by|on|for|per|according to|indicating|based on|),
    (color|colour) (the|) (points|marks|bars|lines|dots) by, (different|distinct|separate|proper|a different) (color|colour|colored line) (for|per|by|),
    (one|a|different|separate|multiple) (line|series|color|colour) (per|for|by), hue, legend, series by,
    (split|splitting|segmented|segregated|segregate|separated|separate|distinguished|distinguish|differentiated|differentiate|disaggregated|partitioned|divided|divide|sliced|subdivided) (it|this|that|them|) (up|) by,
    segregated (based on|), segregate, color differentiation (based on|by), (differentiated|distinguished|distinguish|differentiate) by color, (broken|break|breaking) (it|this|that|them|) (down|out|up) by, with (a|) breakdown (by|based on|of),
    (stack|stacked) (it|them|the bars|) (by|with), cross (it|that) with, (break|split|divide|segment|subdivide|subdividing|splitting|dividing) (each one|each bar|the bars) (out|up|down|in two|) by,
    (shaded|layered|filled) by, (color|colour) code (the|by|), (distinguish|distinguishing|differentiate|differentiating|marking) (the|which|between), (broken|break|split|divided) into,
    (stack|stacking) the, as (the|) segments, (a|) different shade (for|per), one (for|per) (each|every|)
  facet: >
    (facet|faceted|facetted|faceting|panel|paneled|panelled|trellis) (it|) (by|on|per|for|), small multiples (by|on|per|for|of|),
    (one|a|separate|different|multiple|individual) (chart|plot|graph|panel|subplot|figure) (per|for|by), repeat (it|that|this|) for, wrapped by, its own (chart|plot|graph|panel|subplot), a separate one for,
    (in|as|into) (separate|different) (panels|charts|plots|graphs), pane, facet (wrap|grid), subplot (by|per|for|),
    (separate|break|split|divide) (it|the data|) (out|) (into|) (multiple|separate|) (charts|graphs|plots|panels) (by|for|), (break|split) into (multiple|separate) scatterplots by
  size: (sized|scaled) by, as (the|) (bubble|point|dot|marker|) size, for size, (bubble|point|dot|marker) size (by|), size by
  label: (one|a) (dot|point|bubble|marker) (per|for), (labelled|labeled|label) (by|with)

group:
  by: >
    by, over, across, among, amongst, according to, based on, depending on, in terms of, as a function of, with respect to,
    (group|grouped|grouping|groups|aggregated|aggregate|summarized|summarised|summed|categorized|categorised|categorize|classified|classify|organized|organised|trended) (them|it|) (by|on),
    groupby, wise, (vary|varies|differ|differs) (by|across|between|among), from one
  each: each, every, for each, under each, by (each|every), in each, within, within each, different, various, all the different, respective
  per: per, a per

aggregate:
  sum: total, sum, summed, summing, sum up, come to, add up (to|), added (up|together), add (it|them|everything|it all) (up|together), totalled, totaled, combined, altogether, in total, grand total, all together
  mean: average, avg, mean, averaged, averaging, on average, typical, arithmetic mean
  median: median, middle value
  min: minimum, min, minimal
  max: maximum, max, maximal
  deviation: standard deviation, std (dev|), stdev, stddev, volatility, variability
  variance: variance
  percentile: percentile, pctl

quartile:
  "0.25": (first|lower|1 st) quartile
  "0.75": (third|upper|3 rd) quartile

count:
  rows: count, cnt, rowcount, counted, counting, frequency, tally, how often, how frequently, how many times, number of times, occurrence, popularity, headcount, how common, (are|were) there any
  quantity: how many, count the number of, number (of|for|), num of, no of, no . of, "# (of|)"
  amount: what did (we|i|they) (pay|spend), how much, how big, how large
  loose: amount, quantity, volume

distinct:
  any: distinct, unique

share:
  share: share, proportion, percent, percentage, pct, "%", fraction, portion, composition, makeup, mix, as a (share|percent|percentage|proportion|fraction) (of total|of the total|), of the whole
  row: row (percent|percentage|%|share|proportion)
  column: column (percent|percentage|%|share|proportion)
  rate: rate, likelihood, probability, chance, how likely, incidence, prevalence

ratio:
  any: ratio (of|between|), how many times (higher|larger|bigger|greater|more|the), how many times as (many|much|high|large|big)
  capita: per (capita|head|person|resident|inhabitant), (relative to|adjusted for) population

distribution:
  any: distribution, dist of, shape of, distributed, spread, spread out, range (of|), variation, dispersion, density
  parts: breakdown, break (down|), broken down, split, categorization

relation:
  versus: vs, versus, v / s, v, against, (compare|compared) (to|with|against), relative to, as opposed to
  compare: next to, compare, comparing, comparison, contrast
  related: >
    relationship, relation, relate, related, correlation, correlate, correlated, association, (affect|influence|impact) , effect of,
    (vary|varies|change|changes|increase|increases|rise|rises|grow|grows|go up|goes up|scale|scales) with, depend on, (link|connection) between, (go|move) together, relating, trade off, tradeoff
  coefficient: correlation coefficient, coefficient, pearson (correlation|r|), how (strongly|closely|correlated), how strong (is|was) the (relationship|relation|link|correlation|association), give me r, r value

period:
  year: (over|through|across|down) the years, year after year, from one year to the next, (vary|varied) (from|) year to year, year, yearly, annual, annually, yr, year by year, calendar year, per annum
  quarter: from quarter to quarter, quarter by quarter, quarter, quarterly, qtr
  month: from one month to the next, from month to month, month, monthly, month by month
  week: week, weekly, week by week
  day: day, daily, day by day, night
  date: date
  hour_of_day: hour, hourly, (throughout|through|over the course of) the day, hour of (the|) day, time of (the|) day, timing, what time
  weekday: weekday, week day, (day|night) of (the|) week, dow
  month_of_year: month of (the|) year, calendar month, seasonality, seasonal (cycle|pattern|variation), time of (the|) year
  day_of_month: day of (the|) month
  decade: decade
  auto: >
    (over|across|through|by|with|against) time, trend, trending, trended, timeline, time line, time series, timeseries, history, historical,
    evolution, evolve, evolved, chronologically, (through|throughout|during|over the course of) the year, progression, trajectory, time

bin:
  any: bin, binned, binning, bucket, bucketed, interval, band, bracket
  width: (bin|bucket) (size|width), (bins|buckets|intervals|steps|bands|brackets) of, rounded to, binwidth

sort:
  any: >
    sort, sorted, sorting, rank, ranked, ranking, arrange, arranged, order, reorder, league table,
    (order|ordered|ordering|rank|ranked|sort|sorted|arrange|arranged) (them|it|the results|) by

direction:
  ascending: >
    (asc|ascending|increasing|ascend|chronological) (order|), ascendingly,
    (from|) (low|lowest|small|smallest|least|fewest|min) to (the|) (high|highest|large|largest|big|biggest|most|max) (order|), from cheap to expensive, (lowest|smallest|fewest) first
  descending: >
    (desc|descending|decreasing|descend) (order|), descendingly,
    (from|) (high|highest|large|largest|big|biggest|most|max) to (the|) (low|lowest|small|smallest|least|fewest|min) (order|), (highest|largest|biggest|most) first
  alphabetical: (alphabetical|alphabetic|lexicographic|lexicographical) (order|), alphabetically, a to z
  reverse alphabetical: reverse (alphabetical|alphabetic|lexicographic) (order|), reverse alphabetically, z to a

labels:
  any: name, label

extreme:
  high: >
    highest, most, largest, biggest, greatest, best, peak, peaked, busiest, leading, lead, dominant, predominant, dominate, commonest, hardest hit, hit (the|) hardest,
    most (common|frequent|popular|frequently|commonly|often|active|affected|impacted|prevalent|numerous|dangerous), (best|top) (selling|seller), bestseller, bestselling, (the|) most times, most of the, record high, all time high
  low: >
    lowest, least, fewest, smallest, quietest, rarest, worst, safest, least (common|frequent|popular|frequently|often|active|affected), record low, all time low

comparative:
  high: more, higher, greater, better, more (common|often|frequent)
  low: less (common|often|frequent), less, lower, fewer, worse

weighted:
  any: weighted

pooled:
  any: (across|over|for|with|) all (the|) years (together|combined|pooled|)

whole:
  any: nationally, nationwide, countrywide, worldwide, globally, national, global, world, the world, the nation

top:
  high: top
  low: bottom

compare:
  ">": >
    (more|greater|higher|larger|bigger) than, above, over, exceed, exceeding, exceeded, in excess of, beyond, ">", upwards of,
    ahead of, overtake, overtook, beat, outnumber, outnumbered, outsell, outsold, outscore, outscored, outperform, outperformed, surpass, surpassed, topped,
    (rise|rose|climb|climbed|get|got|stay|stayed) (above|over)
  ">=": at least, reach, reached, (i|we|you|it|they) hit, no (less|fewer|lower) than, not less than, (greater|more|higher) than or equal to, ">=", ≥, a minimum of
  "<": (less|fewer|lower|smaller) than, below, under, "<", beneath, behind, (drop|dropped|fall|fell|dip|dipped|get|got|stay|stayed) (below|under)
  "<=": at most, no (more|greater|higher) than, not more than, (less|lower|smaller) than or equal to, "<=", ≤, a maximum of
  "=": equal (to|), exactly, "=", "=="
  "<>": not equal (to|), (does|do) not equal (to|), "!=", "<>", ≠, different (from|than), (differ|differed) from

bound:
  ">=": (or|and) (more|above|over|higher|greater|older|newer|later|up|after|better|longer|bigger|larger|beyond), onwards, onward, forward, (to|until|till) (date|now|today|present|the present), "+", plus
  "<=": (or|and) (less|fewer|below|under|lower|younger|earlier|before)

sign:
  ">": positive
  "<": negative
  "<>": nonzero, non zero
  loss: (lost|lose|losing) money, (made|make|making|at|posted|reported) a loss, loss making, unprofitable, in the red

range:
  between: between, in the range (of|), ranging from, within the range (of|)
  from: from
  to: to, through, thru, –
  since: (start|starting|begin) (it|) (from|at|in), since, on or after, (since|from) the (start|beginning) of, starting (from|in), beginning (from|in)
  after: after, later than, post
  before: before, prior to, earlier than, pre
  until: (stop|end|finish) (it|) at, (until|till|to|through) the end of, until, till, up (to|until), on or before

relative:
  last: last, past, previous, trailing
  latest: latest, most recent, recent, final, currently, right now, current
  this: this
  earliest: first, earliest

moment:
  today: today
  yesterday: yesterday
  year to date: year to date, ytd, so far this year
  quarter to date: quarter to date, qtd, so far this quarter
  month to date: month to date, mtd, so far this month

part_of_time:
  morning: morning
  afternoon: afternoon
  evening: evening
  night: night, nighttime, overnight
  weekend: weekend
  workweek: (on|during|only|just) (weekdays|workdays), (weekdays|workdays) only, during the week
  spring: spring
  summer: summer
  autumn: autumn, fall
  winter: winter

not:
  any: >
    not, non, no, never, without, except (for|), exclude, excluding, excluded, other than, (everything|everyone|everybody|all|anything) but, apart from, aside from, besides, but not,
    outside (of|), neither, nor, none, ignore, ignoring, omit, omitting, leave out, leaving out, filter out, remove, drop, hide, skip, skipping, not (count|counting|include|including|from|in), lose, ditch, leave off, take off, nothing, nobody, get rid of, take out

and:
  any: and, "&", along with, together with, as well as, but, plus
or:
  any: or

match:
  contains: >
    (contain|containing|include|including|has|have|having|with) (the|a|) (letter|word|substring|string|text|character|phrase|term),
    (the|a) (letter|substring), contain, containing, mention, mentioning, matching
  starts: (start|starting|begin|beginning) with (the|a|) (letter|word|)
  ends: (end|ending) with (the|a|) (letter|word|)

missing:
  any: null, missing, blank, empty, unknown, nan

transform:
  running: cumulative, cumulatively, running (total|sum|count), accumulated, cumsum
  rolling: (rolling|moving|trailing|sliding|running) (average|mean|avg), rolling, smoothed
  growth: >
    growth rate, rate of (change|growth|increase), (grow|grew|grown|growing|rising) (the|) fastest, fastest growing,
    (percent|percentage|%|pct|relative) (change|increase|growth|decrease|difference|rise|drop|decline|gain), by what (percent|percentage), in (percent|percentage) terms
  grow: growth, grow, grew, grown, growing
  change: change, changed, changing, increase, increased, rise, rose, risen, gain, gained, added, jump, jumped, improve, improved, improving, (go|going|went|gone) up, rising, (going|gone) up or down, (increasing|increased) or (decreasing|decreased), (get|getting) (better|worse)
  fall: fall, (drop|fall|reduction) in, lost, decrease, decreased, decline, declined, dropped, fell, fallen, shrink, shrank, (go|going|went|gone) down, falling, declining
  index: (indexed|rebased|rebase|index) (to|at|so|so that|), as an index (where|with|)
  difference: difference, gap, how far (above|below|from|ahead|behind), (by|) how many percentage points, by how many points, in (percentage|) points, how (many|much) (more|fewer|less|higher|lower|bigger|larger|smaller)

step:
  year: >
    year (on|over|to) year, yoy, (from|on|over|vs|since|compared to|compared with) (the|) (previous|prior|preceding) year, (from|on|vs|compared to|compared with) (a|the) year (earlier|before|ago),
    (vs|versus|against|compared to|compared with) (the same period|the same month|the same time|) (last year|the previous year|the year before|a year earlier|a year ago),
    (on|from|over) the same (month|quarter|week|period|time) (a year earlier|a year ago|a year before|last year|of the previous year), (on|from) the year before
  auto: (from|on|over|vs) the (previous|prior|preceding) period, period (on|over) period
  quarter: quarter (on|over|to) quarter, qoq, (from|on|over|vs) the (previous|prior) quarter, (from|on) the quarter before
  month: month (on|over|to) month, (from|on|over|vs|compared to|compared with) (the|) (previous|prior|preceding) month, (vs|against|from|on|compared to|compared with) the month before
  week: week (on|over|to) week, (from|on|over|vs) the (previous|prior) week, (from|on) the week before
  day: day (on|over|to) day, (from|on|over|vs) the (previous|prior) day, (from|on) the day before

which:
  which: which, in which
  who: who
  when: when
  where: where

edit:
  only: only, just, counting only, limit (that|this) to, filter (to|on|for|by|), restrict (it|) to, limit (it|) to, narrow (it|) (down|) to, zoom in on, focus on, keep
  instead: back to, instead, rather, in place, i meant, meant, i mean, no (wait|sorry), (what|how) about, (switch|change|swap) (it|that|this|) to, same (thing|chart|again|) (but|for|with|as|by|), make (it|that|this|them), turn (it|that|this) into, now
  add: add, also, too, as well, include, overlay, throw in, bring in, put in, plus, aswell, on the same (chart|graph|plot), alongside, (next to|beside) (it|that|them|those)
  split: split, separate, separately, show both, (break|split|divide|broken) (it|that|this|them|those|each|each one|each bar|) (down|out|up), (break|split|divide) (it|that|this|them|those|each)
  those: of (them|those|these), among (them|those|these), (only|just) (those|the one), (filter|sort|limit|narrow) (it|that|this|them)
  again: do (the same|that|it) (for|with), again, same (but|for|with|by|thing|chart), and (for|in)
  remove: remove, drop, take (out|away|off), leave (out|off), get rid of, lose, ditch, scrap, merge, collapse, never mind, no need (for|to split by|to group by), without, no more, forget (about|), stop (splitting|grouping|filtering) (it|) (by|on), (do not|no longer) (split|group|filter) (it|) (by|on)
  part: filter, split, breakdown, grouping, restriction, condition, series, cap, limit, cutoff, cut off, threshold
  rather: instead of, rather than, in place of
  swap: swap, replace, switch, change
  all: all, every, any, bring (back|) all, either, whole, entire, regardless of, show all, everything, (go|) back to all
  ever: (whole|entire|full) (period|time|history|range), all time
  clear: (remove|clear|drop|reset|without) (the|all|) filter, unfiltered

beyond:
  another time zone: (pacific|eastern|central|mountain|central european) (standard|daylight|) time, in (utc|gmt|cet|est|pst)
  a forecast: forecast, predict, prediction, project forward, projection, extrapolate, will (be|have|reach|grow|rise|fall|happen), going to be, next (year|month|quarter|week)
  an explanation: why, explain, what causes, what drives, insight, (do|would|can) you recommend, any recommendation, advice, should i, interesting
  a statistical model: regression, clustering, k means, significant, significance, t test, p value, anova, outlier, (any|find|detect|spot) (the|) anomaly, anomaly detection, confidence interval, pca, cohort, retention
  another kind of chart: radar, spider chart, waterfall, funnel, gantt, candlestick, sunburst, word cloud, wordcloud, 3 d, gauge, animated, animation, network graph
  a change to the data: drop table, delete, insert, update, truncate, overwrite, execute, exec

operator:
  "+": plus, "+", added to
  "-": minus, less, net of, −
  "*": times, multiplied by, "*", x
  "/": divided by, "/", over

# A ratio that a trade knows by name: the words for its numerator, then those for its denominator.
known_ratio:
  profit / sale revenue turnover: margin, profitability, return on sales
  click / impression view: ctr, click through (rate|), clickthrough rate
  conversion / click visit session: conversion rate
  population / area: population density

takings:
  any: revenue, sale, takings, turnover, income, (order|line) (value|total), money made

duration:
  any: duration, how long, length (of time|), time taken, (trip|ride|travel|journey|resolution|turnaround|response) time

loss_making:
  any: (lose|lost|losing) the most (money|), (biggest|largest|worst|heaviest) (loss|money loser), most unprofitable

fiscal:
  any: (fiscal|financial|tax|academic) year, fy

other_side:
  any: the (rest|other), (everyone|everything|everywhere) else, all (the|) other, rest, (those|one|the one|people) (that|who|which) (are|is|do|did|were|have|does|) not, (those|one|day|people) without, otherwise

axes:
  any: axes, axe

both:
  any: both

listing:
  any: list, which one, name the, show (me|) (all|the) (rows|records)

asking:
  any: what (is|are|was|were), what, whats

afresh:
  any: forget (that|it|all that), starting over, from scratch, something else, separate question, new chart, (different|new|another|next) (question|topic), start (over|again), unrelated, on another note, moving on

state:
  any: still, yet, no longer, anymore, out of

contents:
  any: (what|which) (columns|fields|tables), what is in (the|this|my) (data|table|file|dataset), describe (the|this|my) (data|table|file|dataset), what can i ask

style:
  any: font, dark (mode|theme), gridline, tooltip, (in|set|make it|make them) (red|blue|green|orange|purple|black|gray|grey)
