# What the words of a column's name say about its values. Words are lower case, singular and without accents.
# An entry of several words matches them in sequence. Values are always checked too: a "month" runs from 1 to 12.
version: 1

# As the name's last word (or its first, for `id`), these name a thing and measure nothing.
identifier: [id, uid, uuid, guid, key, pk, fk, ref, reference, sku, isbn, issn, upc, ean, ssn, vin, iban, serial, barcode,
  phone, telephone, tel, fax, mobile, email, url, rowid, unnamed, identifier]
# Before a noun these count it ("number of rooms", "num rooms"); after one they name it ("room number").
numbering: [number, num, "no", nr, nbr, "#", nummer, numero]
# As the last word, these make numbers into labels.
code: [code, cd, zip, zipcode, postcode, postal, plz, fip, type, category, class, status, kind, group, segment, cluster,
  tier, district, ward, beat, precinct, borough, zone, sector, region, tract, block, lot, division, department, dept,
  community area, county, state, country, city, store, branch, room, classroom, floor, gender, sex, race, season, flag,
  version, channel, route, pclass, label, cohort, wave, date, mode, team, party, section, semester, term]

# Tables of people, and the parts that people play, which a number in such a column refers to.
people: [people, person, user, employee, staff, member, customer, client, student, teacher, faculty, player, patient,
  physician, doctor, author]
agent: [manager, supervisor, boss, advisor, adviser, mentor, instructor, owner, creator, assignee, reviewer, approver, rep,
  representative, agent, winner, loser, sender, recipient, buyer, seller, friend, husband, wife, spouse, report to,
  reportsto, by]

# A sum of these is certainly meaningless.
rate: [rate, ratio, percent, percentage, pct, perc, "%", proportion, fraction, per, capita, percap, average, avg, mean,
  median, index, probability, prob, likelihood, density, growth, inflation, prevalence, expectancy, life exp, lifeexp,
  percentile, std, stddev, stdev, variance, coefficient, correlation, ppm, ppb, mpg, mph, kph, kmh, bpm, rpm, cpi, roi,
  ctr, cpc, apr, bmi, gpa, ph, anteil, quote, prozent, je, durchschnitt, dichte, taux, tasa, porcentaje, moyenne, promedio]
# Likewise at the end of a compound word.
rate_ending: [quote, anteil, dichte, index, percent, pct, percap, percapita, birthrate, deathrate, heartrate]
# Rates only when the values could be shares: none beyond 100, and not all whole.
share: [share, margin, discount, use, usage, utilization, utilisation, yield, accuracy, turnout, coverage, efficiency]
# These describe one thing, so the mean is what is usually wanted.
level: [age, price, score, rating, rank, ranking, grade, level, temperature, temp, humidity, hum, pressure, speed,
  windspeed, velocity, pace, height, weight, length, width, depth, size, diameter, elevation, altitude, magnitude,
  horsepower, hp, displacement, acceleration, cylinder, salary, wage, rent, star, satisfaction, frequency, min, max,
  minimum, maximum, highest, lowest, high, low, open, close, position, latency, delay, tenure, experience, day to, hour to, minute to,
  time to, lead time, unit cost, concentration, visibility, priority, bedroom, bathroom, limit, mileage,
  mass, girth, circumference, radius, wingspan, thickness, seed, degree, angle, direction, resolution, preis, alter, prix, precio, edad]
# Amounts and counts. As a name's first word, `total` and the like outweigh a level: "total price".
totalling: [total, sum, count, cnt, number, num, "no", "n", "#", anzahl]
amount: [total, sum, count, cnt, "n", amount, amt, quantity, qty, sale, sold, revenue, profit, loss, cost, expense, spend,
  spending, budget, payment, paid, fee, tax, income, earning, gross, turnover, volume, unit, order, visit, view, click,
  vote, case, death, worker, employee, people, attendance, passenger, export, import, emission, production, consumption,
  distance, calory, calorie, climb, hour, minute, duration, rainfall, precipitation, rain, donation, funding, refund, tip,
  bill, charge, gdp, goal, win, point, download, gnp, worth, market value, equity,
  area, capacity, umsatz, flache, betrag, menge, kosten, vente, montant, venta, importe,
  销售额, 金额, 数量]
# Amounts held at one time, which add up across things but not over time.
stock: [population, pop, inhabitant, resident, balance, inventory, stock, headcount, subscriber, follower, asset, debt,
  einwohner, bevolkerung]
# Running totals are like that too. So is a total beside its increment: `total_cases` and `new_cases`.
running: [cumulative, cum, cumsum, accumulated, running total, to date, ytd, lifetime]
increment: [new, daily, weekly, monthly]
# Amounts for one unit, which are rightly summed over the rows that refer to them.
per_unit: [price, unit cost, unit weight, fare, fee, tariff, credit, preis, prix, precio]
# A column so named says what each row's value measures, and values of different measures don't mix.
qualifier: [indicator, indicator name, series name, variable, measure, metric, statistic, parameter, unit, currency, uom,
  unit of measure, currency code]
money: [amount, amt, value, total, price, cost, sale, revenue, profit, salary, fee, balance, payment, spend, budget, income]
# Words with which a question asks for a sum.
summing: [sum, summed, total, totalled, totaled, add, added, combined, cumulative, altogether, accumulated, aggregate,
  summation]
# Names that say nothing, so that the table's title and its constant columns speak for them.
generic: [value, val, obs value, observation, figure, data, estimate, wert, valeur, valor]

year: [year, yr, yyyy, fy, jahr, annee, ano, anno, 年, 年份]
# With values that look like years, these are years too.
year_event: [founded, built, opened, established, born, released, release, season, since, date, vintage, joined, elected]
quarter: [quarter, qtr, quartal, trimestre]
month: [month, mnth, mon, mo, mth, monat, mois, mes, 月, 月份]
weekday: [weekday, day of week, day of the week, dayofweek, dow, wday, wochentag]
day: [day, day of month, tag, jour, dia]
hour: [hour, hr, hour of day, stunde, heure, hora]

latitude: [latitude, lat, breitengrad, latitud]
longitude: [longitude, lon, lng, long, langengrad, longitud]
country: [country, nation, nationality, iso, iso2, iso3, entity, economy, land, pay, pais, 国家]
us_state: [state, st, province]

# A word of the name, and the unit that it gives.
units:
  {"%": "%", percent: "%", percentage: "%", pct: "%", prozent: "%", "$": "$", usd: "$", dollar: "$", "€": "€", eur: "€",
   euro: "€", "£": "£", gbp: "£", "¥": "¥", kmh: km/h, km: km, kg: kg, cm: cm, mm: mm, mph: mph, kwh: kWh, ppm: ppm, bpm: bpm}
# Units that are recognised in brackets after a name: "Climb (m)".
bracketed_units: [m, km, cm, mm, mi, miles, ft, in, g, kg, t, lb, lbs, oz, l, ml, s, ms, sec, seconds, min, minutes, h, hours,
  days, years, km/h, m/s, mph, kwh, mwh, gwh, kw, mw, kcal, bpm, ppm, °c, °f, m², km², m2, km2, ha, sq ft, kb, mb, gb]
