# Words that name or imply a column. Lists are comma separated; case and plurals don't matter.
version: 1

# Other words that are common in tables. Like every word here, they are never taken for a typing error.
nouns: >
  county, contract, contact, content, context, course, source, resource, revenue, venue, expert, export, import, impact, model, modal, medal, metal, rental, dental, mental,
  weight, height, length, width, depth, wealth, health, death, birth, worth, growth, month, profit, profile, parent, patent, patient, payment, planet, plant, plan, grant, guest, quest,
  winter, winner, dinner, runner, batter, battery, letter, litter, master, matter, member, number, lumber, manager, manner, marker, market, basket, ticket, socket, rocket, pocket,
  banking, ranking, booking, cooking, housing, hosting, rating, racing, saving, selling, billing, killing, filling, filing, fishing, mining, timing, training, trading, grading, reading, heading, lending,
  station, nation, region, religion, reason, season, session, mission, emission, admission, commission, section, sector, vector, factor, actor, author, motor, visitor, editor,
  charge, change, chance, range, orange, storage, shortage, mortgage, message, passage, salary, summary, supply, sample, simple, single, signal, social, spatial, special, species,
  stock, stack, store, storm, score, scope, share, shape, shore, state, stage, status, trade, grade, trace, track, truck, trial, trail, train, brain, grain, brand, bread, breed, blood, flood, floor,
  price, prize, prime, crime, claim, class, glass, grass, gross, cross, water, waste, meat, heat, wheat, beer, wine, milk, bonus, budget, gender, tender, vendor, border, order, owner, power, tower

# A short form, and what it stands for.
abbreviations: >
  batt battery, dev device, acct account, acc account, addr address, adm admission, amt amount, apt apartment, arr arrival, assoc associate, asst assistant, attr attribute, avg average, bal balance, bldg building, cat category,
  chg change, cnt count, ctry country, cntry country, cty city, cust customer, cyl cylinder, dep departure, dept department, descr description, desc description, dest destination, diff difference, dist distance,
  div division, dob birth, doc document, dt date, dte date, dur duration, edu education, educ education, elev elevation, emp employee, exp expectancy, exp experience, exp expense, freq frequency, govt government,
  grp group, hp horsepower, hr hour, hrs hour, ht height, hgt height, idx index, inc income, intl international, inv invoice, km kilometer, km kilometre, kg kilogram, lang language, mag magnitude, lat latitude, lb pound, len length,
  lng longitude, lon longitude, long longitude, loc location, max maximum, mfr manufacturer, mgr manager, min minimum, min minute, mkt market, mnth month, mth month, mo month, msg message, nbr number, nr number, num number, no number,
  org organization, pct percent, perc percent, pmt payment, pop population, pos position, prcp precipitation, precip precipitation, prod product, prof professor, pt point, pts point, qtr quarter, qty quantity, rev revenue,
  sal salary, sec second, sqft footage, src source, stu student, tel telephone, temp temperature, tot total, txn transaction, trans transaction, univ university, val value, vol volume, wk week, wt weight, wgt weight, yr year,
  fname first name, lname last name, percap per capita, tmax maximum temperature, tmin minimum temperature, tavg average temperature, ppl person, pclass passenger class

# Words that imply a column. Each line: what the column is about, then words for much of it, then words for little of it.
# Comparatives ("older than") and superlatives ("oldest", "most expensive") are derived from these.
qualities:
  - magnitude mag strength intensity | strong | weak
  - age old | old | young
  - price cost fare fee charge budget amount | expensive costly pricey dear | cheap affordable
  - weight mass | heavy | light
  - height elevation altitude | tall | short
  - distance length duration runtime time minute expectancy | long far lengthy | short brief
  - speed velocity | fast quick | slow
  - temperature | hot warm | cold cool
  - precipitation rain rainfall | wet rainy | dry
  - wind | windy | calm
  - humidity | humid |
  - income gdp wealth worth salary | rich wealthy | poor
  - population | populous populated |
  - density | dense crowded | sparse
  - profit | profitable lucrative |
  - depth | deep | shallow
  - width | wide | narrow
  - area size capacity population | big large | small
  - mpg efficiency economy | efficient economical |
  - horsepower power | powerful |
  - death fatality killed | deadly |
  - happiness | happy |
  - date year | new |
  - rating score star imdb | rated reviewed |
  - salary pay wage income | paid paying |
  - gross revenue sale earning office | grossing |
  - price cost | priced |
