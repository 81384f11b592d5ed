# What single words do. Lists are comma separated; case and plurals don't matter.
version: 1

# Words and phrases that ask for nothing by themselves.
fillers: >
  (round|rounded|rounding) (off|) (your answer|the answer|the result|it|) to (1|2|3|4|one|two|three|four) (decimal|decimal place|dp), inclusive,
  if (yes|so), ie, eg, effectively, trying, think, and so on, er, erm, um, ugh, oops, whoops, fall (into|in|under), separate, (the|its) (height|length) (is|shows|represents), (height|length) of (the|each) bar, become, becoming,
  performing, often, measurement, everything, happening, exist, anything, something, visible, graphic, dashboard, depiction, illustration, representation, at the end of the day, in general,
  (and|with|plus) (give|show|tell|list|include) (me|us|) the (underlying|raw|actual|) (number|figure|value|data|table|code), with the (number|figure|code), will, as of,
  a, an, the, of, in, on, at, for, with, into, onto, as, about, around, regarding, concerning, during, throughout, via, out, up, off, down, along,
  is, are, was, were, be, been, being, am, do, does, did, done, doing, have, has, had, having, can, could, would, should, may (i|we|you|be|have), might, shall, must,
  i, me, my, mine, we, us, our, you, your, it, its, they, them, their, he, him, his, she, her, that, these, those, there, here, whose, whom, what, whats, how,
  sorry, never mind, nevermind, oops, oh, right, alright, cool, maybe, perhaps, a feel for, very, back in, please, pls, kindly, thanks, thank, ok, okay, hey, so, then, well, if, whether, while, such, some, any, all, both, either, whole, entire, full, overall, ever, again,
  show, showing, shown, display, displaying, displayed, plot, plotted, plotting, draw, drawn, drawing, chart, charted, graph, diagram, figure, picture, visual, viz,
  visualize, visualise, visualizing, visualising, visualization, visualisation, illustrate, illustrating, depict, depicting, represent, representing, represented, render,
  present, give, get, got, find, list, listing, listed, return, returning, tell, see, look, like, view, want, wanted, need, know, let, lets, help, try, wonder, curious, interested,
  create, make, generate, produce, build, provide, compute, calculate, determine, identify, analyze, analyse, analysis, examine, explore, investigate, assess, evaluate,
  summarize, summarise, summary, overview, describe, select, take, put, use, using, used, set, indicate, indicating, reveal, highlight, fetch, retrieve, work out, figure out, come, go, going,
  data, dataset, data set, database, attribute, variable, axes, statistic, stats,
  (plot|show|visualize|visualise|display|give|return|present) (me|) the result (with|in|using|as), grouped, grouping, multiple, several, single, simple, nice, quick, general, corresponding, correspond, correspondingly, respectively,
  same, specific, particular, given, certain, available, possible, actual, actually, really, usually, typically, generally, normally, roughly, approximately, tend, far, so far, much, many,
  vary, varies, varying, differ, behave, perform, stack up, look like, named, called, titled, known as, located, situated, living, belonging, sort of, in part,
  btwn, stuff, hmm, great, love, (is|are) enough, out of curiosity, i mean, responsible for, concentrated, coming, continuous, (take|took|taken|taking) place, understand, over the (whole|entire|full) period, trace, combination, anywhere, showed, distributing, (take|took|taken|taking) part, (is|are|was|were) included, (hand|handed) out, (anything|something) to do with, u, w, um, uh, hi, hello, plz, thx, wanna, gonna, gimme, looking, taking, whether or not, i think, i guess, kinda, pretty much, at a time, on record, (left|leave|leaving|departing|departed) from, as a whole, together, everyone, everybody, someone, somebody, anyone, anybody, due to, because of, (come|came|comes) back, (give|gave|given) away, (bring|brings|brought) in, end up, ended up, turn out, turned out, at all, big picture,
  one, ones, other, own, all time, in order to, here, attr, u s, geographic, geographical, finding, giving, getting, telling, seeing, creating, making, generating, providing, calculating, computing, analyzing, exploring, presenting, indicated, go on, happen, happened, exactly, indeed, e g, i e, existing, exist, involved, associated, etc, aged, old, th, st, nd, rd

# Nouns that may name a column, but ask for nothing where none has that name.
vague_nouns: >
  table, file, sheet, information, info, detail, result, value, field, element, level, pattern, performance, kind, type, category, way, amount, size, period, area,
  study, check, review, track, note, output, report, group, series, name, status, situation, code, figure, total

# Words that hold a sentence together, and never stand for a name by themselves.
function_words: >
  a, an, the, of, in, on, at, for, with, into, as, about, by, per, to, from, and, or, not, than, is, are, was, were, be, been, do, does, did, have, has, had, will, would, can,
  i, me, my, we, you, your, it, its, they, their, this, that, these, those, there, what, which, who, how, when, where, if, each, every, any, all, vs, over, under, between, please

# Those of them that can't be passed over for nothing.
telling_words: not, than, vs, over, under, between

# What an unknown word may follow, where that hints at how much it matters: words, and kinds of cue.
telling_places: name group aggregate which count extreme not of in for with from by is are was were and per

# Words of a figure that only goes with another, such as an estimate's bounds or a target.
side_figures: upper, lower, bound, ci, moe, uncertainty, unc, stderr, se, applied, requested, target, planned, budgeted, forecast

money_names: price, amount, cost, revenue, sale, salary, earning, wage, income, fare, fee, rent, budget

# What an answer may be for: "for my essay".
purposes: slide, deck, presentation, meeting, report, briefing, essay, paper, article, story, homework, assignment, thesis, project, committee, board, boss, manager, review, newsletter, blog, pitch, proposal, strategy

# Adverbs that set no condition.
adverbs: >
  mostly, mainly, primarily, simply, clearly, directly, separately, individually, specifically, especially, particularly, basically, essentially, quickly, visually, graphically,
  accordingly, additionally, finally, commonly, frequently, regularly, relatively, collectively, historically, originally, officially, successfully, nicely, evenly, neatly

# After a column of numbers, these only say what its numbers are: "closing price", "construction jobs".
unit_nouns: >
  bill, yield, size, price, score, level, reading, speed, toll, scale, volume, consumption, content, intake, output, result, mark, grade, fee, amount, total, quantity, figure, job, vote, point, rating, use, usage, count, measurement, employment, dollar, money, percentage, index, stat, unit, ticket, generation, production, emission, concentration, goal, time, length

# After a label or a column of labels, these only say what it is: "Chicago area", "genre classification".
kind_nouns: area, section, region, zone, segment, sector, division, classification, class, bracket, band, label, wise, metro, day, weather, condition, neighborhood, county, city, state, country, brand, plan, method, option, question, answer, response, language, race, event, product, department, team, party, channel, level

# Verbs that tie a row to its columns and set no condition: "cars made in Japan".
light_verbs: >
  wait, made, manufacture, produce, built, create, occur, happen, took, taken, place, record, log, report, register, enter, file, submit, receive, issue, sent, send, held, hold, host,
  belong, live, reside, locate, base, came, originate, work, employ, hire, serve, offer, supply, provide, own, manage, handle, process, assign, attend, join, participate, involve, enrol, enroll,
  affect, impact, commit, observe, seen, saw, spot, found, measure, survey, interview, ask, answer, respond, said, say, sell, sold, buy, bought, purchase, order, book, pay, paid, spend, spent, earn, generate,
  release, publish, write, wrote, written, direct, teach, taught, play, run, ran, operate, use, contain, cover, carry, account, contribute, classify, categorize, fall, appear, feature, store, keep, kept,
  experience, suffer, undergo, underwent, gave, given, gotten, obtain, achieve, reach, become, became, begin, began, start, open, arrive, went, gone, connect, link, attach, support, require, apply, lay, laid, announce,
  conduct, collect, capture, burn, consume, eat, ate, drive, drove, driven, travel, visit, stay, choose, chose, chosen, pick, prefer, bring, brought, drink, drank, throw, threw, thrown, hear, heard, owe, gather, handle, fetch, led, carry, trigger, sit, wear, emit, lend, lent, stood, end, need, test, follow, matter, move, develop, land, goes, deal, list, name, rate, score, cost, charge, ship, deliver, lie, cause, award, perform, steer, star, fly, flown, flew, cast, trade, felt, rode, ride, enjoy, attract, drew, finish, complete, take, catch, caught, listen, watch, climb, depart, post, upload, count, make, get, go

# Verbs that set a condition, except where what is won or lost is the very thing that is measured.
outcome_verbs: win, won, lose, lost, hit

# Verbs that measure something. One that names no column can't be passed over in "which earns the most".
amount_verbs: money, worth, funding, funded, invested, billed, donated, spending, collect, collected, receive, received, raise, raised, earn, earned, spend, spent, cost, pay, paid, sell, sold, charge, score, consume, burn

# Plurals that name a figure, and so never a table's rows.
figure_words: sale, profit, earning, wage, price, cost, fee, revenue, expense, tax, salary, score, rating, rate, hour, minute, mile, calorie, point, margin, tip, discount

# Words for money going out.
spending_words: spend, spent, spending, expense, purchase, outgoing

# A synonym never stands for a name with one of these, unless that word is typed too: spending is not a unit cost.
qualifiers: unit, hand, reorder, target, planned

# A synonym leads from these only to a column of labels: seats are no number of electors.
label_nouns: seat, constituency, riding

# What a row of any table may be called.
literal_rows: row, record, entry, observation, datapoint
row_words: row, reading, record, entry, item, observation, instance, case, event, data point, datapoint, sample, thing, sighting, incident, occasion

# The words of a column that says who did something.
agent_words: client, buyer, contractor, provider, supplier, recipient, merchant, payee, applicant, name, person, assigned, assignee, agent, owner, author, manager, rep, salesperson, cashier, driver, champion, winner, player, candidate, party, pollster, director, artist, employee, customer, user, team, company, operator, vendor, seller, teacher, doctor

# What a row may be called where rows describe people, and the column words that show that they do.
person_words: people, ppl, person, individual, respondent, participant, member, folk, rider, user, customer, visitor, passenger, worker, employee, voter, resident
person_columns: sex, gender, age, respondent, participant, birth, surname, person, people, employee, customer, student, patient, passenger, user, player, staff, faculty, member, voter, survey

# Words of a column's name that say little about what it holds.
generic: >
  new, daily, actual, name, code, id, identifier, key, number, no, type, total, value, count, amount, description, detail, other, flag, yn, is, has, primary, main, major, overall, all, average, mean, current, unique, level, group, category, status, label

# A column with only such a name holds "the" quantity of its table.
quantity_names: estimate, count, cnt, total, value, amount, number, n, freq, frequency, observation value, obs value, fact value numeric, data value, numeric value, primary value, trade value, average, mean, level, reading, index

# Where a table has several quantities, "the biggest" and "over $100" mean the first of these that it has.
principal_names: revenue, sale, amount, total, gross, value, spend, turnover, income, price, cost, salary, earning, wage, population

# Quantities of which more is worse, so that "the worst" is the highest.
harms: spill, plague, cholera, measles, flu, influenza, malaria, cancer, suicide, overdose, robbery, burglary, assault, collision, wildfire, mortality, obesity, inequality, corruption, inflation, violence, homicide, disease, infection, late, cancellation, absence, dropout, congestion, fraud, breach, violation, penalty, risk, deficit, ozone, aqi, smog, drought, flood, foul, conceded, fine, outage, downtime, latency, death, died, killed, fatality, injury, injured, casualty, crime, theft, murder, delay, loss, damage, accident, crash, pollution, pm, emission, unemployment, case, error, defect, failure, complaint, redundancy, churn, attrition, debt, poverty, wait

# Units of money, and other units that an answer may be asked in. Those that have a rival, as kg has g, are left out.
currencies: dollar, usd, euro, eur, pound, gbp, yen, rupee
# The first words of two dates that something lasts between.
intervals: start end, begin end, start stop, start finish, pickup dropoff, departure arrival, arrival departure, checkin checkout, order ship, order delivery, ship delivery, open close, create close, create resolve, admission discharge

# Words that may follow a number without naming a column.
units: >
  %, percent, dollar, usd, euro, eur, pound, gbp, km, kilometer, kilometre, mile, meter, metre, m, cm, mm, foot, ft, inch, kg, kilogram, kilo, g, gram, lb, ton, tonne, liter, litre,
  year, month, week, day, hour, minute, second, degree, point, star, unit, time, ppm, hectare, acre, mb, gb, mph, kph, s

irregular_plurals: {inches: inch, takings: takings, freshmen: freshman, januaries: january, februaries: february, people: person, men: man, mens: man, women: woman, womens: woman, children: child, feet: foot, teeth: tooth, mice: mouse, geese: goose, indices: index, criteria: criterion, lives: life, wives: wife, shelves: shelf, thieves: thief, movies: movie, calories: calorie, cookies: cookie, pies: pie, ties: tie, series: series, species: species, analyses: analysis, diagnoses: diagnosis, statuses: status, buses: bus, campuses: campus, viruses: virus, bonuses: bonus, news: news, does: does, goes: goes, ids: id, kms: km, menus: menu, skus: sku}

# The words of the column that "from" or "to" points at.
routes:
  from: origin source from start departure pickup exporter sender
  to: destination dest target to end arrival dropoff importer recipient

ordinals: {first: 1, second: 2, third: 3, fourth: 4, fifth: 5}

numbers: {zero: 0, zeros: 0, zeroes: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12, dozen: 12, fifteen: 15, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, hundred: 100}

# Words of a column's name that say how it measures, and not what: "turnout percent" is the turnout.
measuring: no, num, nr, percent, percentage, pct, rate, share, index, total, value, amount, count, number, estimate, level, average, mean, usd, eur, gbp, km, kg, mm, lb, million, thousand, billion

# The parts of a drawing.
chart_parts: >
  legend, axis, bar, line, dot, point, mark, marker, circle, panel, pane, facet, subplot, chart, graph, plot, color, colour, shade, slice, wedge, gridline, tick,
  tooltip, outline, border, background, palette, theme, font, aggregation, side, left, right, grid, key, scale, box, block, stripe, curve, geom, hue, fill

# Words that say how to draw, in a question that describes a chart.
chart_talk: >
  small, little, mini, tiny, big, large, thin, thick, tall, wide, next, inside, underneath, beside, alongside, apart, middle, corner, edge, hand, upper, lower, horizontal,
  connect, connected, connecting, joined, position, positioned, placed, arranged, laid, lie, running, stand, standing, sit, sitting, set, setting, naming, explaining, written,
  divide, divided, dividing, break, broken, layered, layer, piled, shaded, shading, filled, painted, section, portion, piece, part, shared, common, even, equal, raw, plain, another,
  wrap, col, repeat, repeated, once, form, cross, encode, encoded, encoding, map, mapping, mapped, disaggregate, measure, dimension, shelf, height, length, style, format, smooth,
  identical, solid, dashed, dotted, bold, light, dark, bright, distinct, own, tell, tiled, overlaid, superimposed, flip, flipped, rotate, rotated, swap, swapped, version

