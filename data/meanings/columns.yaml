# What the words of a column's name say about its values. Words are lower case, singular and without accents.
# An entry of several words matches them in sequence. Values are always checked too: a "month" runs from 1 to 12.
version: 1

# As the name's last word (or its first, for `id`), these name a thing and measure nothing.
identifier: [id, uid, uuid, guid, key, pk, fk, ref, reference, sku, isbn, issn, upc, ean, ssn, vin, iban, serial, barcode,
  phone, telephone, tel, fax, mobile, email, url, rowid, rowname, unnamed, identifier, bib]
# Before a noun these count it ("number of rooms", "num rooms"); after one they name it ("room number").
numbering: [number, num, "no", nr, nbr, "#", nummer, numero]
# As the last word, these make numbers into labels.
code: [code, cd, zip, zipcode, postcode, postal, plz, fips, naics, sic, cbsa, puma, type, category, class, status, kind, group, segment, cluster,
  tier, district, ward, beat, precinct, borough, zone, sector, region, tract, block, lot, division, department, dept,
  cost centre, cost center, congress, community area, county, state, country, city, store, branch, room, classroom, floor, gender, sex, race, season, flag,
  version, channel, route, pclass, label, cohort, wave, date, mode, team, party, section, semester, term, subcategory, grp,
  ccode, ethnicity, marital, tz, iso, sort order, display order, set order]
# These number the steps of a sequence, or the things in a study. They label rows, if the numbers are small.
numbered: [round, episode, series, week, wk, day, doy, yday, period, matchday, gameweek, lap, inning, session, trial,
  replicate, batch, pair, plot, edition, chapter, generation, stage, phase, patient, participant, subject, subj, site,
  center, centre, firm, station, occupation, treatment, trt]

# Tables of people, and the parts that people play, which a number in such a column refers to.
people: [person, user, employee, staff, member, customer, client, student, teacher, faculty, player, patient,
  physician, doctor, author]
agent: [manager, supervisor, boss, advisor, adviser, mentor, instructor, owner, creator, assignee, reviewer, approver, rep,
  representative, agent, winner, loser, sender, recipient, buyer, seller, friend, husband, wife, spouse, report to,
  reportsto, by]

# A sum of these is certainly meaningless.
rate: [rate, ratio, percent, percentage, pct, perc, "%", proportion, fraction, per, capita, percap, average, avg, mean,
  median, index, probability, prob, likelihood, density, growth, inflation, prevalence, expectancy, life exp, lifeexp,
  percentile, std, stddev, stdev, variance, coefficient, correlation, ppm, ppb, mpg, mph, kph, kmh, bpm, rpm, cpi, roi,
  ctr, cpc, apr, bmi, gpa, ph, prc, prop, propn, percapita, life expect, fertility, mortality, literacy, gini, odd, sd,
  stderr, standard error, margin of error, to income, gdppc, dens, yoy, cagr, adr, arpu, infl, anteil, quote, prozent, je, durchschnitt, dichte, taux, tasa, porcentaje, moyenne, promedio]
# Rates only when the values could be shares: none beyond 100, and not all whole. Whole ones are averaged too.
share: [share, margin, discount, use, usage, utilization, utilisation, yield, accuracy, turnout, coverage, efficiency,
  util, unemployment, unemp, poverty, occupancy, participation, approval, retention, obesity]
# These describe one thing, so the mean is what is usually wanted.
level: [how old, how tall, age, price, score, rating, rank, ranking, grade, level, temperature, temp, humidity, hum, pressure, speed,
  windspeed, velocity, pace, height, weight, length, width, depth, size, diameter, elevation, altitude, magnitude,
  horsepower, hp, displacement, acceleration, cylinder, salary, wage, rent, star, satisfaction, frequency, min, max,
  minimum, maximum, highest, lowest, high, low, open, close, position, pos, latency, delay, tenure, experience, day to, hour to, minute to,
  time to, lead time, unit cost, concentration, visibility, priority, bedroom, bathroom, core, thread, limit, mileage,
  mass, girth, circumference, radius, wingspan, thickness, seed, degree, angle, direction, resolution,
  scale, iq, csat, nps, difficulty, severity, intensity, quality, happiness, popularity, likert,
  schooling, exper, seniority, recency, gestation, pulse, heart rate, resting hr, bp, systolic, diastolic, glucose,
  conc, wt, bwt, ht, alt, elev, mag, rh, dew point, dewpoint, gust, tmin, tmax, aqi, voltage, torque, msrp, bath, sqft,
  sq ft, square foot, square footage, living area, lot area, carat, abv, tempo, preis, alter, prix, precio, edad]
# A table with two of these describes one person, house or car in each row, and its other numbers are mostly levels too.
trait: [age, sex, gender, married, marital, race, ethnicity, educ, edu, education, exper, height, bmi, iq, smoker, bedroom,
  bathroom, bath, horsepower, cylinder, mpg]
# In such a table these are levels. Elsewhere they may be amounts.
personal: [educ, edu, education, dose, year, yr, yrs, month, week, wks, day, hour, hrs, minute, time, duration, distance, wealth, worth, area,
  story, storey]
# So are these, and also in any table that has no dates and none of a ledger's words.
income: [income, incom, inc, earning, earn]
ledger: [revenue, profit, expense, net income, gross income, operating income, tax income, income tax, ebitda, budget]
# These describe one dish, except in a table with dates or years.
nutrient: [calorie, kcal, fat, carb, carbohydrate, protein, sodium, cholesterol, fiber, fibre, sugar, vitamin, vit,
  calcium, potassium, caffeine]
# Counts of people, which tell how large the thing in each row is.
populace: [population, pop, inhabitant, resident, student, pupil, enrollment, enrolment]
# Amounts and counts. As a name's first word, `total` and the like outweigh a level: "total price".
totalling: [total, tot, sum, count, cnt, number, num, "no", "n", "#", anzahl]
amount: [kwh, mwh, gwh, step, mile, elevation gain, snow, total, sum, count, cnt, "n", amount, amt, quantity, qty, sale, sold, revenue, profit, loss, cost, expense, spend,
  spending, budget, payment, paid, fee, tax, income, earning, gross, turnover, debit, credit, deposit, inflow, outflow, money in, money out, withdrawal, taking, stream, fthg, ftag, hthg, htag, volume, unit, order, visit, view, click,
  vote, case, death, worker, employee, person, attendance, passenger, export, import, emission, production, consumption,
  distance, calorie, climb, hour, minute, duration, rainfall, precipitation, rain, donation, funding, refund, tip,
  bill, charge, gdp, goal, win, point, download, gnp, worth, market value, equity,
  tot, amnt, expenditure, expend, spent, receipt, disbursement, contribution, payout, repayment, transfer, investment,
  grant, subsidy, cash, damage, generation, output, snowfall, precip, prcp, area, capacity, umsatz, flache, betrag, menge, kosten, vente, montant, venta, importe,
  raised, subtotal, freight, postage, 销售额, 金额, 数量]
# Amounts only as a whole name: `shipping` is money, and `shipping days` aren't.
bare_amount: [shipping, delivery, carriage, vat, gst, net]
# Amounts only as whole numbers: `gold` counts medals, or else is a price.
tally: [freq, killed, injured, wounded, fatal, affected, won, lost, drawn, played, scored, conceded, pts, gf, ga, gold,
  silver, bronze, enrolled, enrollment, enrolment, employed, unemployed, attended, male, female, actual, other]
# Amounts held at one time, which add up across things but not over time.
stock: [population, pop, inhabitant, resident, balance, inventory, stock, headcount, subscriber, follower, asset, debt,
  einwohner, bevolkerung]
# These make a flow of it: "admissions of residents".
flow: [admission, admitted, arrival, death, added, granted]
# In brackets after a name, these are the units of something that adds up: "Live weight (tonnes)".
bulk_unit: [kwh, mwh, gwh, twh, tonne, ton]
# Running totals are like that too. So is a total beside its increment: `total_cases` and `new_cases`.
running: [cumulative, cum, cumsum, accumulated, running total, to date, ytd]
increment: [new, daily, weekly, monthly]
# Amounts for one unit, which are rightly summed over the rows that refer to them.
per_unit: [price, unit cost, unit weight, fare, fee, tariff, credit, preis, prix, precio]
# A column so named says what each row's value measures, and values of different measures don't mix.
qualifier: [indicator, indicator name, series, series name, variable, measure, metric, statistic, parameter, unit, currency, uom,
  unit of measure, currency code]
money: [amount, amt, value, total, price, cost, sale, revenue, profit, salary, fee, balance, payment, spend, budget, income]
# Words with which a question asks for a sum.
summing: [sum, summed, total, totalled, totaled, add, added, combined, cumulative, altogether, accumulated, aggregate,
  summation]
# Names that say nothing, so that the table's title and its constant columns speak for them.
generic: [value, val, obs value, observation, figure, data, estimate, wert, valeur, valor]
# So do these, if they hold fractions.
bare_count: [number, num, count, anzahl, nombre]

# A date so named is seldom the one that places the row in time.
side_date: [birth, dob, birthday, birthdate, born, updated, modified, end, to, due, expiry, expiration, last, built, original,
  ship, shipped, delivery, delivered, resolved, closed, exported]
# One so named says that the row holds things as they stood then.
as_of: [as of, as at, asof, snapshot, month end, quarter end, year end, period end, eom, stocktake, census date, balance date]
# A bare year is the table's own, and so is one of these.
reporting_year: [year, fiscal, financial, fy, reporting, survey, calendar]
# Who or what a payment was for.
party: [payee, payer, merchant, vendor, supplier, counterparty, description, detail, memo, narrative, particular]
# Tables so named give the same things in different senses, and their figures don't add up.
scenario: [actual, forecast, target, plan, planned, projected, projection, draft, final, old, new, before, after, raw, clean,
  cleaned, original, revised, backup]
# What has lines.
document: [order, invoice, receipt, transaction, txn, basket, cart, bill, ticket, po, purchase, booking, shipment, sale,
  voucher, journal, quote, claim, document, check, bestellung, rechnung, commande, facture, pedido, factura]
# Figures of a whole document, which exports repeat on each of its lines.
of_document: [total, subtotal, shipping, freight, postage, delivery, tax, tip, order, invoice, basket]
# An amount that each row pays anew, although its kind fixes it.
charged: [fee, cost, charge, credit, fare, price]
# Whole names of a column that says how many things a row stands for, and words that make a name say so.
how_many: [count, cnt, "n", freq, frequency, tally, anzahl, total count, record count, row count, number of record]
counting: [count, cnt, tally, number, num, "no", "n", "#", qty, quantity, anzahl]
# In a table with a row for each time, these are held and don't flow. Elsewhere they may be either.
held: [employee, staff, fte, member, membership, student, pupil, enrollment, enrolment, enrolled, bed, occupied, capacity, mrr,
  arr, aum, backlog, outstanding, on hand, onhand, active, liability, reserve, holding, prisoner, inmate, fleet, employed,
  unemployed, employment, workforce, labour force, labor force, household, dwelling, net worth, market value, market cap,
  equity, receivable, payable, waiting, in hospital, closing, opening, open, unresolved, available, vacancy]
# These make a flow of what is held.
moved: [new, hired, hire, laid, left, leaver, joined, joiner, lost, gained, sold, bought, churned, change, net new, sale, revenue,
  cost, expense, paid, received, issued, shipped, hour, visit, birth, movement, distance, in, out]
# The number of cases that a share or a mean was taken of.
base: ["n", sample, sample size, base, respondent, count, cnt, electorate]
# Rates that aren't a share or a mean of such cases.
unweighted: [index, median, density, growth, inflation, expectancy, exp, lifeexp, percentile, std, stddev, stdev, sd, variance,
  coefficient, correlation, gini, error, yoy, cagr, change, exchange, interest, cpi]
# Columns that share only one of these words are no family.
modifier: [total, sum, avg, average, mean, median, min, max, number, num, "no", "n", count, of, per, in, the, net, gross, new, unit,
  amount, value, usd, eur, gbp, "$", "%", pct, percent, column, order, item, line, lineitem, product, customer, property]
# A ticked answer so labelled is followed by what people wrote.
write_in: [other, specify, text, comment, write in, sonstige, autre, otro]

# Words that are often run together with another, as in `beertax` and `avgspeed`. A word listed anywhere here stays whole.
glued_last: [bill, rate, ratio, pct, perc, percent, percap, percapita, share, index, avg, mean, growth, density, gpa, bmi, quote,
  anteil, dichte, price, score, scale, rank, rating, size, wage, salary, weight, height, length, width, depth, speed, temp,
  level, dose, income, incom, yr, hrs, total, tot, count, amt, qty, cost, tax, spend, expend, sale, value, gdp, pop,
  death, fatal, type, code, round, group, grp, status]
glued_first: [avg, mean, median, pct, percent, max, age, price, total, num, income]
unglued: [accurate, aggregate, carbohydrate, concentrate, corporate, crate, doctorate, electorate, emirate, generate,
  illiterate, literate, migrate, moderate, nitrate, operate, separate, substrate, frank, drank, operating, generating,
  migrating, attempt, account, discount, recount, headcount, syntax, wholesale, resale, sewage, around, ground, background,
  playground, turnaround, prototype, barcode, agency, agenda, meaning, meander, numeric, numeracy, numerator, maxi]

year: [year, yr, yyyy, fy, jahr, annee, ano, anno, 年, 年份]
# With values that look like years, these are years too.
year_event: [founded, built, opened, established, born, released, release, season, since, date, vintage, joined, elected]
# After a period these date something ("month sold"), where other amounts measure it ("month sales").
event: [sold, paid, death]
quarter: [quarter, qtr, quartal, trimestre]
month: [month, mnth, mon, mo, mth, monat, mois, mes, 月, 月份]
weekday: [weekday, day of week, day of the week, day week, dayofweek, dow, wday, wochentag]
day: [day, day of month, date of month, tag, jour, dia]
hour: [hour, hr, hour of day, stunde, heure, hora]
# Beside `year`, these allow years before 1000.
era: [ad, ce, bc, bce]
# Numbers so named may be times of day without the colon, as 1455 is.
clock: [time, hour, hhmm, clock, dep, arr, departure, arrival, start, end, uhrzeit, heure, hora]

latitude: [latitude, lat, breitengrad, latitud]
longitude: [longitude, lon, lng, long, langengrad, longitud]
country: [country, nation, nationality, iso, iso2, iso3, entity, economy, land, pay, pais, 国家]
us_state: [state, st, province]

# A word of the name, and the unit that it gives. Currencies, and units in brackets, are known to `askplot.language`.
units: {"%": "%", percent: "%", percentage: "%", pct: "%", prozent: "%", kmh: km/h, km: km, kg: kg, cm: cm, mm: mm, mph: mph,
  kwh: kWh, ppm: ppm, bpm: bpm}
