# Words and phrases that can name the same thing in a table: one group a line. A word may be in several groups.
# Every member links to every other, so a group holds only words for the very same thing. Words are compared in the singular and without accents:
# leave out a foreign word that then spells an English one, as French "pays" does.
# Blank lines part the subjects: general; money and work; people; politics; education; health; food; travel; housing; crime; sport; media;
# computers; nature; places; headers in other languages.
version: 1

same: |
  sales, revenue, turnover, takings, receipts, gross, earnings, proceeds, income, sold, sell, selling, money, earn
  revenue, spent, spend, order value, sales value
  gross, box office, grossing, grossed, revenue, earnings, earn, money
  budget, production cost, cost to make
  tenure, seniority, experience, years at company, years of service, length of service
  district, police district
  port, embarked
  attrition, left, quit, turnover, resigned
  profit, earnings, earn, profitability, net income, gain
  cost, expense, expenditure, spend, spending, spent, outlay, outgoings, paid out, money out, debit, withdrawal
  cost, budget
  income, earn, earnings, paid in, money in, credit, deposit
  price, cost, fare, fee, charge, tariff
  amount, value, sum, expense, expenditure, spend, spent, spending, payment, money
  salary, pay, paid, wage, earnings, earn, income, compensation, remuneration, payroll
  bill, check, tab, invoice
  tip, gratuity
  discount, rebate, markdown
  tax, vat, duty, levy
  debt, loan, borrowing, liability
  funding, investment, raised, capital
  quantity, units, volume, pieces, sold, sell, bought
  stock, inventory
  refund, return, reimbursement
  customer, client, buyer, shopper, purchaser, consumer, patron, account
  supplier, vendor, seller, provider, merchant
  employee, worker, staff, personnel, workforce, job, headcount, people
  salesperson, sales rep, rep, representative, agent, seller
  manager, supervisor, boss
  company, firm, entity, business, employer, corporation, organization, organisation, enterprise
  manufacturer, maker, make, brand, producer, company
  industry, sector
  department, division, unit, team
  job, occupation, profession, role, position, job title
  store, shop, outlet, branch
  product, item, article, goods, merchandise, sku
  order, purchase, transaction
  booking, reservation
  category, type, kind, class, sort, genre, variety, classification
  status, state, stage, situation, condition
  result, outcome
  method, mode, way, means
  channel, source, medium
  reason, cause, purpose
  name, title
  last name, surname, family name
  first name, given name, forename
  phone, telephone, mobile
  description, detail
  country, nation, nationality, origin
  region, area, zone, territory, origin
  state, province, land, bundesland, estado, territory
  city, town, municipality, hometown, metro, stadt, ville, ciudad
  neighborhood, neighbourhood, community, community area, suburb, locality
  district, borough, ward, precinct
  constituency, electorate, electoral division, electoral district, division, riding, seat, wahlkreis
  location, place, site, venue, spot
  zip, zip code, postcode, postal code
  street, road, address
  population, inhabitants, residents, people, bevolkerung, einwohner, poblacion
  area, surface, acreage, flache, superficie
  density, densely populated, dichte, densidad
  capita, head, person, inhabitant, resident
  gdp, gross domestic product, economy, economic output, bip, bruttoinlandsprodukt, pib
  inflation, price change, price growth, price rise, price increase
  unemployment, jobless, joblessness, unemployed, arbeitslos, chomage, desempleo
  income, einkommen, revenu, ingreso
  foreigner, immigrant, migrant, auslander, etranger
  turnout, participation
  vote, ballot, response
  life expectancy, lifespan, life span, longevity
  sex, gender
  male, man, boy, son, guy, manner, homme
  female, woman, girl, daughter, lady, frauen, femme
  child, kid, minor, kinder
  juvenile, young, youth
  race, ethnicity
  birth, born, birthday
  death, died, die, dead, fatality, killed, kill, casualty, mortality, deceased
  injury, injured, wounded, hurt
  survived, survivor, survival, alive
  married, marital, marriage
  education, schooling, degree, qualification
  student, pupil, learner
  teacher, instructor, lecturer, professor, tutor, faculty
  school, college, university, institution
  course, class, module, subject
  grade, mark, score
  rating, score, stars, rated, review
  rank, position, place, standing
  doctor, physician
  disease, illness, condition, diagnosis
  drug, medicine, medication, substance
  alcohol, drink, drinker, drinking, liquor, booze
  marijuana, cannabis, weed, pot
  tobacco, smoking, smoker, smoke, cigarette
  painkiller, pain reliever, analgesic
  use, user, usage, consumption, using, used
  frequency, how often
  crime, offense, offence, felony, dangerous, criminal activity
  murder, homicide, manslaughter, killing
  theft, larceny, stealing, stolen
  burglary, break in
  narcotics, drug
  arrest, apprehended, caught
  accident, crash, collision
  layoff, redundancy, job cut, job loss, laid off, lay off, dismissal, downsizing
  closure, closing, shutdown, closed
  complaint, grievance
  ticket, issue, request
  cancelled, canceled, cancellation
  churn, attrition, churned
  car, vehicle, automobile, auto, motor vehicle
  bike, bicycle, cycling, cycle, biking, bike ride, ride, cyclist
  run, running, jog, jogging
  walk, walking
  activity, workout, exercise, session, sport
  trip, ride, journey, rental, hire
  plane, aircraft, airplane
  airline, carrier
  ship, boat, vessel
  passenger, traveller, traveler, rider
  delay, late, lateness
  mpg, fuel economy, mileage, fuel efficiency, gas mileage, miles per gallon
  horsepower, power
  displacement, engine size
  shipping, delivery, shipment, freight
  distance, mileage, miles, km, length, how far
  duration, time spent, length, runtime, running time, run time, time, how long, elapsed
  age, how old
  weight, mass, weigh, how heavy
  height, stature, how tall
  elevation, altitude, climb, ascent, elevation gain, height
  speed, velocity, how fast
  heart rate, pulse, bpm, hr
  calories, kcal, energy
  temperature, heat, warmth, degrees
  precipitation, rain, rainfall
  snow, snowfall
  humidity, moisture, rh
  emissions, co 2, carbon, carbon dioxide
  concentration, level, ppm
  electricity, power, energy
  production, output, generation, yield
  magnitude, strength, intensity, severity
  capacity, seats, seating
  attendance, attendees, audience, crowd, spectators, visitors
  visit, view, pageview, hit, traffic, session
  follower, subscriber, fan
  user, member, account
  movie, film, picture
  song, track, tune
  artist, singer, musician, performer, band
  author, writer
  book, publication, novel
  game, match, fixture
  team, club, side, squad
  player, athlete
  win, won, victory, winner
  loss, lost, defeat
  goal, point, score
  release, launch, premiere, released
  start, begin, beginning, opening, opened
  end, finish, closing, completion
  founded, established, built, construction
  house, home, property, dwelling, residence, housing
  apartment, flat, condo
  bedroom, bed
  bathroom, bath
  square feet, square footage, sqft, sq ft, floor area, size
  color, colour, farbe
  fur, coat, hair, pelt
  species, breed, variety
  animal, pet
  food, dish, meal
  language, tongue
  religion, faith
  world, global, worldwide, globally
  close, closing, closing price, share price, stock price
  open, opening
  scored, score, goal
  morning, am
  afternoon, pm
  percent, percentage, share, rate, proportion, anteil, quote, taux, tasa
  total, overall, insgesamt, gesamt
  number, count, anzahl, nombre
  year, jahr, annee, ano
  month, monat, mois, mes
  date, day, datum, fecha
  price, preis, prix, precio
  sales, umsatz, ventes, ventas
  quantity, menge, quantite, cantidad
  country, pais
  customer, kunde, cliente
  product, produkt, produit, producto
  disposable, verfugbar, disponible
  usa, us, united states, america, american
  uk, united kingdom, britain, great britain, british
  europe, european
  asia, asian
  africa, african
  user score, audience score, audience rating, user rating
  critic, reviewer
  studio, production company, distributor
  job title, designation
  remote, work from home, telecommuting, wfh
  performance, appraisal, evaluation
  budget, financing
  mpg, fuel consumption
  gdp, prosperity, wealth, income, living standard
  population, citizens
  robbery, mugging
  hired, hire, recruitment, recruited, joined
  industry, line of business
  satisfaction, satisfied
  baby, birth, newborn, infant
  eu, european union
  merchant, payee, vendor
  high, maximum
  low, minimum
  permanent, permanently
  temporary, temporarily

  revenue, billings, top line
  profit, bottom line, net profit, net earnings
  operating profit, operating income, ebit
  cogs, cost of goods, cost of sales
  price, pricing, priced
  list price, msrp, rrp, sticker price, retail price, price
  price, sell for, sold for, go for, going for
  headcount, employee count, staff count, number of employees
  donor, constituent, supporter, giver
  tonnage, tonnes, tons
  outcome, disposition
  office, work location
  csat, satisfaction, satisfaction score
  doses, vaccinations
  domestic gross, domgross
  international gross, intgross
  sale price, selling price, sold for
  asking price, list price, listing price
  unit price, price each, item price
  market cap, market capitalization, market capitalisation, market value, marketcap
  valuation, valued, worth
  net worth, wealth, fortune
  dividend, payout
  ticker, symbol, stock symbol
  share price, stock price
  volume, traded, shares traded
  exchange rate, fx rate
  loan amount, lent, lend, borrowed, borrow, funded amount, principal
  lender, creditor
  borrower, debtor
  owed, owe, outstanding, balance due, amount due
  overdue, past due, arrears, delinquent
  default, defaulted, charged off, written off
  repayment, installment, instalment, repaid
  interest rate, apr
  credit score, fico
  term, loan length, loan duration
  mortgage, home loan
  home ownership, homeownership, housing tenure
  savings, saved
  bankruptcy, insolvency, bankrupt, insolvent
  fraud, fraudulent, scam
  fine, penalty, fined
  payout, settlement, paid out, amount paid
  deductible, excess
  insurer, insurance company, underwriter
  insured, covered
  donation, contribution, gift, donated, donate
  donor, contributor, giver, benefactor
  pledged, raised
  backer, supporter
  funding goal, funding target
  grant, award
  recipient, grantee, awardee, beneficiary
  funder, sponsor, grantor
  subsidy, subvention
  aid, assistance
  welfare, social assistance, public assistance
  budget, appropriation, allocation, allocated, budgeted
  deficit, shortfall
  fiscal year, financial year, fy
  rent, rental price, rental cost
  toll, road charge
  surcharge, extra charge
  coupon, voucher, promo code
  promotion, promo, offer
  payment method, payment type, tender type
  credit card, card
  cheque, check
  shipping, postage
  ship mode, shipping method, delivery method, shipping class
  courier, carrier, shipper
  parcel, package
  warehouse, depot, distribution center, fulfillment center
  stock, on hand, in stock
  chain, restaurant, brand
  chain, franchise
  restaurant, eatery
  cafe, coffee shop, coffeehouse
  pub, bar, tavern
  retailer, store, shop
  supermarket, grocery store, grocer
  clothing, clothes, apparel, garment
  footwear, shoes
  furniture, furnishings
  jewelry, jewellery
  cosmetics, beauty products
  technology, tech
  subcategory, subtype, subgroup
  segment, customer type, customer group
  plan, tier, subscription
  subscriber, member
  signup, sign up, registration, registered
  lead, prospect
  deal, opportunity
  advertising, advertisement, ad, advert
  click through rate, ctr
  conversion, converted
  net promoter score, nps
  headquarters, hq, head office, headquartered
  ceo, chief executive
  founder, founded by
  founded, founding, incorporated
  acquisition, acquired, takeover
  acquirer, buyer
  owner, proprietor, owned
  export, exported, sold abroad
  import, imported, bought abroad
  commodity, goods, product
  gnp, gross national product
  gni, national income
  cpi, consumer price index, consumer prices
  gini, inequality
  poverty, poor, impoverished
  hdi, human development
  labor, labour
  labor force, labour force, workforce
  employment, employed, jobs
  self employed, freelance, freelancer, selfemp
  intern, trainee
  vacancy, opening, job opening
  applicant, candidate
  termination, terminated, dismissal, dismissed, fired
  resignation, resigned, quit
  retired, retiree, retirement
  pension, superannuation
  promotion, promoted
  raise, pay rise, salary hike, pay increase, percent increase
  base pay, base salary, basic pay, regular pay
  overtime, ot, extra hours
  hourly rate, hourly wage, hourly pay
  absence, absent, absenteeism, days missed
  vacation, holiday, annual leave, pto
  sick leave, sick days
  union, trade union, unionized, unionised
  strike, walkout, work stoppage
  commute, commuting, journey to work, time to work, commute time, travel time
  assignee, assigned to, owner, agent, technician
  priority, urgency
  deadline, due date
  resolved, fixed, solved
  completed, finished, done
  pending, waiting, awaiting
  approved, accepted, granted
  rejected, denied, declined, refused
  success, successful, succeeded, succeed
  failure, failed, fail, unsuccessful
  defect, fault, flaw, defective, faulty
  downtime, outage
  maintenance, servicing, upkeep
  agency, department, authority, bureau
  ministry, department
  government, govt
  charity, nonprofit, not for profit
  license, licence, permit
  inspection, inspected
  violation, infraction, infringement, breach
  establishment, business, premises
  facility, site, installation
  factory, plant, mill
  program, programme, scheme
  comment, remark, note
  topic, subject, theme
  indicator, metric, measure, series

  marital status, marriage status, civil status
  never married, single
  widowed, widow, widower
  divorced, divorce, divorcee
  spouse, husband or wife
  mother, mom, mum, maternal
  father, dad, paternal
  sibling, brothers and sisters
  household size, family size
  household, hh, family
  teen, teenager, adolescent, teenage
  elderly, senior, older people, senior citizen
  age group, age band, age bracket, age range, age category
  birthplace, place of birth, country of birth
  citizenship, nationality
  ethnicity, ethnic group, ethnic, racial
  white, caucasian
  black, african american, afam
  hispanic, latino, latina, latinx
  native american, american indian
  indigenous, aboriginal, first nations
  multiracial, mixed race, biracial
  immigration, in migration
  emigration, out migration
  foreign born, born abroad, immigrant
  foreign, overseas, international, abroad
  homeless, homelessness, unhoused
  disability, disabled
  veteran, ex military
  renter, tenant
  homeowner, owner occupier
  urban, city dweller
  rural, countryside
  fertility, children per woman
  birth rate, natality
  literacy, literate
  religion, religious, denomination
  muslim, islam, islamic
  jewish, jew, judaism
  christian, christianity
  catholic, catholicism
  buddhist, buddhism
  hindu, hinduism
  happiness, happy, life satisfaction, ladder score
  respondent, interviewee, participant
  answer, response, reply
  opinion, view, attitude
  sample size, respondents
  pollster, polling firm, polling company
  approval, approve
  disapproval, disapprove
  undecided, unsure, not sure
  favor, favour
  oppose, opposed, opposition
  handedness, dominant hand

  party, affiliation, political party, partyid
  democrat, democratic, dem
  republican, gop
  conservative, tory
  liberal democrat, lib dem, libdem, ld
  snp, scottish national party
  ukip, uk independence party
  ndp, new democratic party
  alp, australian labor party
  independent, unaffiliated
  ideology, political views, political leaning, polviews
  candidate, nominee, contender
  incumbent, sitting member, officeholder
  elected, winner, won
  electorate, registered voters, electors
  turnout, voter participation, wahlbeteiligung
  majority, winning margin, margin of victory
  spoiled, spoilt, informal, invalid
  postal vote, mail ballot, absentee ballot
  polling station, polling place, booth
  legislator, lawmaker
  mp, member of parliament
  congressman, congresswoman, representative
  prime minister, premier
  monarch, sovereign, ruler
  law, legislation, statute
  yea, aye
  military, armed forces, defense, defence
  soldier, troops
  war, conflict

  enrollment, enrolment, students, enrolled, student body
  undergraduate, undergrad
  postgraduate, postgrad, graduate student
  tuition, school fees, tuition fees
  admission, acceptance, admitted, accepted, admit
  graduation, graduated, completion
  dropout, dropped out, drop out
  major, field of study, discipline
  subject, discipline
  exam, test, examination
  math, mathematics
  gpa, grade point average
  homework, assignment
  semester, term
  grade, year group, grade level
  high school, secondary school
  elementary school, primary school
  preschool, nursery
  bachelor, undergraduate degree
  phd, doctorate, doctoral
  scholarship, bursary
  principal, headteacher, head teacher
  alumni, alumnus, former students
  citation, cited
  journal, periodical
  paper, article, publication

  hospital, medical center, medical centre
  admission, hospitalization, hospitalisation, hospitalized, hospitalised
  length of stay, los, days in hospital
  icu, intensive care
  emergency room, emergency department, er
  surgery, operation, surgical
  treatment, therapy, intervention, treated
  dose, dosage
  side effect, adverse event, adverse reaction
  vaccination, immunization, immunisation, vaccinated, immunized, jab
  vaccine, vax
  infection, infected
  case, infection, confirmed
  recovered, recovery
  covid, coronavirus, corona
  flu, influenza
  tuberculosis, tb
  cancer, malignancy
  tumor, tumour
  malignant, cancerous
  heart attack, myocardial infarction
  heart disease, cardiac disease
  blood pressure, bp
  hypertension, high blood pressure
  glucose, blood sugar
  diabetes, diabetic
  bmi, body mass index
  obesity, obese
  pregnancy, pregnant
  gestation, gestational age, pregnancy length
  birth weight, bwt
  premature, preterm
  cesarean, caesarean, c section
  abortion, termination of pregnancy
  depression, depressed
  anxiety, anxious
  sleep, slept, asleep, sleeping
  blood type, blood group
  hemoglobin, haemoglobin
  pediatric, paediatric
  specialty, speciality, specialization, specialisation
  healthcare, health care, medical care
  pharmacy, drugstore
  prescription, prescribed, rx
  no show, missed appointment
  relapse, recurrence

  salt, sodium
  carbohydrate, carb, carbo
  fiber, fibre, roughage
  fat, lipid
  saturated fat, sat fat
  potassium, potass
  serving, portion
  calories, calorific, caloric
  beverage, drink
  soda, soft drink, fizzy drink
  candy, sweets, confectionery
  dessert, pudding
  appetizer, starter
  entree, main course
  burger, hamburger
  fries, french fries
  dinner, supper
  vegetable, veg, veggie
  corn, maize
  soy, soya, soybean
  peanut, groundnut
  eggplant, aubergine
  zucchini, courgette
  shrimp, prawn
  yogurt, yoghurt
  whisky, whiskey
  spirits, liquor
  flavor, flavour, taste
  aroma, smell, odor, odour
  cuisine, food type, type of food
  abv, alcohol content, alcohol by volume, alcohol
  ibu, bitterness
  brewery, brewer
  winery, wine producer, winemaker
  grape, varietal, variety
  vintage, harvest year
  cocoa, cacao
  cooking time, cook time
  preparation, prep

  airline, carrier, operator
  airport, airfield, aerodrome
  aeroplane, airplane, aircraft, plane
  tail number, tailnum, registration
  departure, depart, departed, leave, leaving, takeoff, take off
  arrival, arrive, arrived, arriving, landing
  delay, delayed, how late
  on time, punctual, punctuality
  air time, flight time, flying time, time in the air
  diverted, diversion, rerouted
  layover, stopover
  baggage, luggage, bags
  economy class, coach
  flown, flew, flight
  pickup, pick up, picked up
  dropoff, drop off, dropped off
  taxi, cab, taxicab
  ridership, riders, passengers, boardings, patronage
  station, stop
  route, line
  subway, metro, underground, tube
  rail, railway, railroad, train
  tram, streetcar, light rail
  transit, public transport, public transportation
  transport, transportation
  truck, lorry, hgv
  motorcycle, motorbike
  sedan, saloon
  wagon, estate car, station wagon
  suv, sport utility, sport utility vehicle
  minivan, mpv, people carrier
  convertible, cabriolet, cabrio
  electric vehicle, electric car, ev
  petrol, gasoline, gas
  gas price, petrol price, fuel price
  wedding, marriage
  whooping cough, pertussis
  bill, charge, cost
  electric, electricity
  retail sales, retail trade
  incarceration, prisoner
  apple, aapl
  microsoft, msft
  amazon, amzn
  google, alphabet, goog, googl
  tesla, tsla
  nvidia, nvda
  netflix, nflx
  facebook, meta, fb
  intel, intc
  walmart, wmt
  disney, dis
  boeing, ba
  bitcoin, btc
  ethereum, eth
  season, series
  premature, premie, preemie
  goals conceded, points conceded, conceded, points against, goals against
  device, platform
  diameter, dbh
  shoes, gear
  merchant, description
  problem, issue
  resolve, resolution, fix, solve
  mpg, miles per gallon
  transmission, gearbox
  manual, stick shift
  drivetrain, drive, wheel drive
  body style, body type
  odometer, mileage, miles driven, km driven
  highway, motorway, freeway, expressway
  intersection, junction, crossroads
  sidewalk, pavement, footpath
  tire, tyre
  license plate, number plate, plate
  driver, motorist
  pedestrian, on foot
  seatbelt, seat belt, restraint
  drunk, intoxicated, drunken
  dui, dwi, drunk driving, drink driving
  fatal, deadly, lethal
  serious, severe
  minor, slight
  lighting, light conditions
  damage, damaged, destruction
  harbor, harbour, port, seaport
  cargo, freight
  tourist, visitor, arrivals
  guest, visitor
  accommodation, lodging
  accommodates, sleeps, guest capacity
  host, landlord
  check in, arrival
  check out, departure
  adr, daily rate, nightly rate, room rate
  lead time, days in advance

  lot size, plot size, land area, lot area
  living area, living space, floor space, floor area, square footage
  storey, story, floor
  year built, construction year, build year
  renovated, remodeled, remodelled, refurbished, renovation
  basement, cellar
  garden, yard, backyard
  pool, swimming pool
  elevator, lift
  air conditioning, aircon, central air, ac
  townhouse, row house, terraced house
  condo, condominium
  vacant, unoccupied
  occupancy, occupied
  assessed, appraised, assessment
  realtor, estate agent, broker
  zoning, land use
  council, local authority, lga, municipality
  downtown, city center, city centre, cbd
  center, centre
  waste, garbage, trash, rubbish, refuse
  recycling, recycled
  sewage, wastewater
  noise, noisy
  restroom, toilet
  streetlight, street light, street lamp

  offender, perpetrator, culprit
  defendant, accused
  prisoner, inmate, incarcerated
  prison, jail, gaol, penitentiary
  incarceration, imprisonment
  sentence, prison term, jail time
  conviction, convicted, found guilty
  verdict, ruling, judgment, judgement
  recidivism, reoffending, reoffend, rearrest
  lawyer, attorney, solicitor
  judge, justice
  police, cop, law enforcement
  officer, police officer, cop
  weapon, armed
  gun, firearm
  shooter, gunman
  shooting, shot, gunfire
  flee, fled, fleeing
  vandalism, criminal damage, criminal mischief
  car theft, auto theft, vehicle theft, motor vehicle theft
  kidnapping, abduction
  citation, ticket, summons
  search, searched
  solved, cleared, clearance
  terrorism, terrorist, terror
  execution, executed

  season, year
  winner, champion, champ, victor
  won, champion
  runner up, second place, losing finalist
  loser, lost, losing, beaten, defeated
  lose, loss, lost
  draw, tie, drawn, drew, tied
  opponent, opposition, adversary, rival
  away team, visitor, visiting team, road team
  home team, host
  team, franchise
  stadium, arena, venue, ground, ballpark
  tournament, competition, championship, tourney
  league, competition
  playoff, postseason
  coach, manager
  captain, skipper
  referee, umpire, ref
  games played, appearances, matches played, gp
  goals for, goals scored, gf
  goals against, goals conceded, conceded, ga
  goal difference, gd
  clean sheet, shutout
  goalkeeper, goalie, keeper
  forward, striker, attacker
  defender, defenseman, defenceman
  soccer, football
  yellow card, booking, caution
  red card, sending off, sent off
  home run, homer, hr, hmrun
  rbi, runs batted in
  strikeout, struck out
  walk, base on balls, bb
  stolen base, sb, steal
  at bat, ab
  earned run average, era
  on base percentage, obp
  batter, hitter, batsman
  rebound, trb
  three pointer, three point, threes
  field goal, fg
  free throw, ft
  jersey, shirt number, uniform number
  drafted, draft
  transfer fee, transfer price
  athlete, competitor, contestant, entrant
  runner, finisher
  finish time, finishing time, race time, net time
  rider, cyclist
  circuit, track, racetrack
  constructor, team
  grid, starting position
  grand prix, race
  dnf, did not finish
  noc, country, nation
  fighter, boxer
  knockout, ko
  swim, swimming, swam
  hike, hiking
  ran, run
  steps, step count
  repetition, reps
  mountain, peak, summit
  climber, mountaineer

  director, directed, filmmaker
  actor, actress, cast, starring
  screenwriter, writer, written
  wrote, written, author
  composer, songwriter
  publisher, publishing house, imprint
  published, publication
  record label, label
  album, lp
  tempo, bpm, beats per minute
  loudness, volume
  streams, plays, listens
  viewer, viewership, audience, watched
  views, watched
  network, channel, broadcaster
  aired, broadcast, air date
  tv, television
  series, tv show
  certificate, age rating, content rating, mpaa rating
  sci fi, science fiction
  animation, animated, cartoon
  romance, romantic
  rom com, romantic comedy
  hip hop, rap
  oscar, academy award
  prize, award
  laureate, winner, recipient
  nomination, nominated
  theater, theatre, cinema
  artist, painter, creator
  artwork, work of art
  platform, console
  developer, studio
  playtime, playing time, hours played
  villain, bad guy
  page count, pages
  word count, words
  headline, title
  newspaper, outlet, publication
  photo, photograph, image, picture
  like, favorite, favourite
  retweet, repost, reshare
  username, handle, screen name
  hashtag, tag

  website, site, domain
  url, link, web address
  referrer, traffic source, referral
  operating system, os
  app, application
  download, install
  smartphone, cell phone, mobile phone, cellphone, mobile
  laptop, notebook
  computer, pc
  processor, cpu, chip
  graphics card, gpu
  memory, ram
  storage, disk, hard drive
  screen, monitor
  latency, response time
  email, e mail, mail
  spam, junk mail
  internet, online, web
  repository, repo
  bug, defect
  version, release
  sender, sent by
  recipient, receiver, addressee

  wind, windy, breeze
  wind speed, windspeed, wspd
  sunshine, sun, sunlight
  sunny, sun, sunshine
  cloud, cloudy, cloud cover, cloudiness, overcast
  fog, foggy, mist, misty
  rain, rainy, rained, raining
  snow, snowy, snowed, snowing
  thunderstorm, thunder
  pressure, barometric pressure, air pressure, barometer
  dew point, dewp
  feels like, apparent temperature, atemp
  celsius, centigrade
  autumn, fall
  anomaly, departure from normal
  hurricane, typhoon, cyclone
  tornado, twister
  earthquake, quake, tremor
  magnitude, richter
  wildfire, bushfire, forest fire
  fire, blaze
  burned, burnt
  flood, flooding, inundation
  landslide, mudslide
  disaster, catastrophe
  eruption, erupted, erupt
  air quality, aqi
  pollution, pollutant, polluted, contamination
  particulate, particulate matter, pm
  fine particles, fine particulate, pm 2.5
  ozone, o 3
  nitrogen dioxide, no 2
  sulfur dioxide, sulphur dioxide, so 2
  methane, ch 4
  greenhouse gas, ghg
  emissions, emitted, emit, emitter
  sulfur, sulphur
  sulfate, sulphate
  aluminum, aluminium
  discharge, streamflow, river flow
  river, stream, waterway
  reservoir, dam
  ocean, sea
  coast, coastal, shore
  forest, woodland, woods
  deforestation, forest loss
  salinity, saltiness
  solar, photovoltaic, pv
  hydro, hydroelectric, hydropower, hydroelectricity
  nuclear, atomic
  renewable, green energy
  oil, petroleum, crude
  natural gas, gas
  power plant, power station
  fuel, energy source
  demand, load
  consumption, consumed, consume
  produced, production, produce
  harvest, harvested, yield
  fertilizer, fertiliser
  cattle, cow
  pig, hog, swine
  poultry, chicken
  livestock, farm animals
  agriculture, farming, agricultural
  hive, colony, beehive
  dog, canine
  cat, feline
  bird, avian
  neutered, spayed, sterilized, desexed
  adoption, adopted, rehomed
  euthanized, euthanasia, euthanised, put down
  bill, beak, culmen
  scientific name, latin name, binomial
  diameter, dbh
  girth, circumference
  width, breadth, how wide
  depth, how deep
  slope, gradient, incline, steepness
  catch, caught, landings
  sighting, sighted, spotted
  discovery, discovered
  luminosity, brightness
  planet, exoplanet
  rocket, launch vehicle
  astronaut, cosmonaut
  spacewalk, eva
  gray, grey
  blond, blonde
  meter, metre
  kilometer, kilometre
  liter, litre
  ton, tonne
  wait, waiting, waited, queue time
  expiry, expiration, expires, expired

  north, northern
  south, southern
  east, eastern
  west, western
  northeast, northeastern, north eastern
  northwest, northwestern, north western
  southeast, southeastern, south eastern
  southwest, southwestern, south western
  midwest, midwestern
  central, centre, center
  middle east, middle eastern, mideast
  asia pacific, apac
  latin america, latam
  scandinavia, scandinavian
  oceania, oceanian
  netherlands, dutch, holland, nederland
  switzerland, swiss, schweiz, suisse
  france, french
  germany, german, deutschland
  spain, spanish, espana
  portugal, portuguese
  italy, italian, italia
  greece, greek
  denmark, danish, dane, danmark
  sweden, swedish, swede, sverige
  norway, norwegian, norge
  finland, finnish, finn, suomi
  poland, polish, polska
  ireland, irish, eire
  scotland, scottish, scot
  wales, welsh
  england, english
  belgium, belgian, belgique
  austria, osterreich
  hungary, hungarian
  czechia, czech republic, czech
  slovakia, slovak republic, slovak
  turkey, turkiye, turkish
  russia, russian federation, russian
  soviet union, ussr, soviet
  ukraine, ukrainian
  china, chinese, prc
  japan, japanese
  south korea, republic of korea, korea rep, south korean
  north korea, dprk, north korean
  taiwan, taiwanese, chinese taipei
  vietnam, vietnamese
  thailand, thai
  philippines, filipino
  myanmar, burma, burmese
  laos, lao pdr, laotian
  nepal, nepalese, nepali
  afghanistan, afghan
  lebanon, lebanese
  saudi arabia, saudi, ksa
  uae, united arab emirates, emirati
  ivory coast, cote d ivoire, ivorian
  drc, dr congo, congo kinshasa, congo dem rep
  eswatini, swaziland
  cape verde, cabo verde
  east timor, timor leste
  morocco, moroccan
  mexico, mexican
  brazil, brasil, brazilian
  peru, peruvian
  argentina, argentine, argentinian
  canada, canadian
  australia, aussie
  new zealand, nz, new zealander
  bavaria, bayern, bavarian
  saxony, sachsen
  lower saxony, niedersachsen
  hesse, hessen
  thuringia, thuringen
  north rhine westphalia, nordrhein westfalen, nrw
  rhineland palatinate, rheinland pfalz
  mecklenburg western pomerania, mecklenburg vorpommern
  catalonia, cataluna, catalunya, catalan
  andalusia, andalucia
  basque country, pais vasco, euskadi
  canary islands, canarias
  balearic islands, baleares, illes balears
  brittany, bretagne
  normandy, normandie
  burgundy, bourgogne
  corsica, corse
  tuscany, toscana, tuscan
  lombardy, lombardia
  piedmont, piemonte
  sicily, sicilia, sicilian
  sardinia, sardegna
  apulia, puglia
  flanders, vlaanderen, flemish
  wallonia, wallonie, walloon
  tyrol, tirol
  munich, munchen, muenchen
  cologne, koln, koeln
  nuremberg, nurnberg
  hanover, hannover
  vienna, wien
  geneva, geneve, genf
  rome, roma
  milan, milano
  naples, napoli
  turin, torino
  florence, firenze
  venice, venezia
  genoa, genova
  lisbon, lisboa
  seville, sevilla
  brussels, bruxelles
  antwerp, antwerpen
  the hague, den haag
  copenhagen, kobenhavn, københavn
  gothenburg, goteborg
  prague, praha
  warsaw, warszawa
  kyiv, kiev
  mumbai, bombay
  kolkata, calcutta
  chennai, madras
  bengaluru, bangalore
  beijing, peking
  ho chi minh, saigon
  mexico city, cdmx, ciudad de mexico
  new york city, nyc
  san francisco, sf
  philadelphia, philly
  district of columbia, washington dc, dc
  texas, texan

  year, anno, jaar
  month, mese, maand
  day, jour, dia, giorno, dag
  week, woche, semaine, semana, settimana
  quarter, quartal, trimestre, kwartaal
  hour, stunde, heure, hora, uur
  period, zeitraum, periode, periodo
  duration, dauer, duree, duracion, duracao, durata, duur
  age, alter, edad, idade, leeftijd
  sex, gender, geschlecht, sexe, sexo, sesso, geslacht
  male, mannlich, maennlich, hombre, masculino, masculin, homem, homens, maschi, uomini, mannen
  female, weiblich, mujer, mujeres, femenino, feminin, feminino, mulher, mulheres, femmine, donne, vrouwen
  child, enfant, nino, crianca, bambini, kinderen
  name, nom, nome, naam
  country, paese, staat
  region, regione, regiao, regio
  province, provincia, provincie
  city, cidade, citta, stad
  municipality, gemeinde, commune, municipio, comune, gemeente
  district, bezirk, kreis, landkreis, arrondissement, distrito
  neighborhood, neighbourhood, stadtteil, quartier, barrio, bairro, quartiere, wijk, buurt
  department, departement, departamento, abteilung, afdeling
  address, adresse, direccion, endereco, indirizzo
  street, strasse, rue, calle, rua, straat
  postcode, zip code, plz, code postal, codigo postal
  location, ort, standort, lieu, lugar, luogo, plaats
  population, habitants, habitantes, populacao, popolazione, abitanti, bevolking, inwoners, bevoelkerung
  household, haushalt, menage, hogar, hogares, huishouden
  birth, geburten, naissance, nacimiento, nascimento, nascite, geboorte
  death, todesfalle, sterbefalle, deces, muerte, defunciones, fallecidos, obito, decessi, sterfte
  case, falle, caso, casi
  value, wert, valeur, valor, valore, waarde
  amount, betrag, montant, importe, monto, importo, bedrag
  number, count, numero, aantal
  total, totale, totaal
  quantity, quantidade, quantita, hoeveelheid
  percent, percentage, prozent, pourcentage, porcentaje, percentual, percentuale
  price, preco, prezzo, prijs
  cost, kosten, cout, costo, coste, custo
  sales, revenue, vendas, vendite, omzet, receita, fatturato, chiffre d affaires
  profit, gewinn, benefice, beneficio, ganancia, lucro, winst
  spending, expenditure, expense, ausgaben, depense, gasto, despesa, spesa, uitgaven
  income, renda, reddito, inkomen
  salary, wage, gehalt, lohn, salaire, salario, sueldo, stipendio, salaris
  rent, miete, loyer, alquiler, aluguel, affitto, huur
  tax, steuer, impot, impuesto, imposto, belasting
  discount, rabatt, remise, descuento, desconto, sconto, korting
  unemployment, arbeitslose, arbeitslosenquote, paro, desemprego, disoccupazione, werkloosheid
  employee, mitarbeiter, beschaftigte, empleado, funcionario, dipendenti, werknemer
  occupation, beruf, metier, ocupacion, profissao, professione, beroep
  company, unternehmen, firma, entreprise, empresa, azienda, bedrijf
  industry, sector, branche, secteur, setor, settore
  customer, klant
  supplier, lieferant, fournisseur, proveedor, fornecedor, fornitore, leverancier
  store, filiale, magasin, tienda, loja, negozio, winkel
  product, artikel, produto, prodotto
  brand, marke, marque, marca, merk
  category, kategorie, categorie, categoria
  type, typ, tipo, soort
  description, beschreibung, bezeichnung, libelle, descripcion, descricao, descrizione, omschrijving
  party, partei, parti, partido, partito, partij
  vote, stimmen, voix, voto, voti, stemmen
  school, schule, ecole, escuela, escola, scuola
  student, schuler, eleve, alumno, estudiante, aluno, studenti, leerlingen
  vehicle, fahrzeug, vehicule, vehiculo, veiculo, veicolo, voertuig
  accident, unfall, unfalle, accidente, acidente, incidenti, ongeval
  temperature, temperatur, temperatura, temperatuur
  precipitation, rain, niederschlag, pluie, lluvia, precipitacion, chuva, pioggia, neerslag
  consumption, verbrauch, consommation, consumo, verbruik
  weight, gewicht, poids
  length, lange, longueur, lunghezza, lengte
  height, hohe, hauteur, altura, altezza, hoogte
  distance, entfernung, distancia, distanza, afstand
  area, oppervlakte, flaeche
  team, mannschaft, equipe, equipo, squadra

# What a short cell stands for, in a column named with one of the first words. Of several tables, the one that fits most labels is used.
codes:
  # People
  sex gender: {m: male, f: female, w: female}
  marital: {m: married, s: single, d: divorced, w: widowed, sep: separated}
  race ethnicity: {w: white, b: black, h: hispanic, a: asian, "n": native american, o: other}
  hand handedness bat throw foot shoot: {l: left, r: right}
  education degree: {hs: high school, ba: bachelor, bs: bachelor, bsc: bachelor, ma: master, msc: master}
  time: {f: full time, p: part time, ft: full time, pt: part time}
  employment: {ft: full time, pt: part time}
  # Politics
  party affiliation: {d: democrat, r: republican, i: independent, dem: democrat, rep: republican, ind: independent, gop: republican, grn: green}
  party winner: {con: conservative, lab: labour, ld: liberal democrat, grn: green, pc: plaid cymru, sf: sinn fein, ind: independent}
  party partyab: {alp: labor, lp: liberal, np: national, grn: green, lnp: liberal national, "on": one nation, ind: independent}
  party caucus: {lpc: liberal, cpc: conservative, ndp: new democratic party, bq: bloc quebecois, gpc: green, ind: independent}
  # Places
  province prov territory: {ab: alberta, bc: british columbia, mb: manitoba, nb: new brunswick, nl: newfoundland and labrador, ns: nova scotia,
    nt: northwest territories, nu: nunavut, "on": ontario, pe: prince edward island, pei: prince edward island, qc: quebec, sk: saskatchewan, yt: yukon}
  # WA is written as one word, which only both words typed together find: "western" alone must not pick Washington.
  state territory: {nsw: new south wales, vic: victoria, qld: queensland, tas: tasmania, sa: south australia, nt: northern territory,
    act: australian capital territory, wa: westernaustralia}
  bundesland land: {bw: baden wurttemberg, by: bayern, be: berlin, bb: brandenburg, hb: bremen, hh: hamburg, he: hessen, mv: mecklenburg vorpommern,
    ni: niedersachsen, nw: nordrhein westfalen, rp: rheinland pfalz, sl: saarland, sn: sachsen, st: sachsen anhalt, sh: schleswig holstein, th: thuringen}
  uf: {ac: acre, al: alagoas, ap: amapa, am: amazonas, ba: bahia, ce: ceara, df: distrito federal, es: espirito santo, go: goias, ma: maranhao,
    mt: mato grosso, ms: mato grosso do sul, mg: minas gerais, pa: para, pb: paraiba, pr: parana, pe: pernambuco, pi: piaui, rj: rio de janeiro,
    rn: rio grande do norte, rs: rio grande do sul, ro: rondonia, rr: roraima, sc: santa catarina, sp: sao paulo, se: sergipe, to: tocantins}
  continent: {af: africa, as: asia, eu: europe, na: north america, sa: south america, oc: oceania, an: antarctica}
  borough boro: {mn: manhattan, bx: bronx, bk: brooklyn, qn: queens, si: staten island}
  direction dir wind heading bearing aspect quadrant: {"n": north, s: south, e: east, w: west, ne: northeast, nw: northwest, se: southeast, sw: southwest,
    nb: northbound, sb: southbound, eb: eastbound, wb: westbound}
  region: {"n": north, s: south, e: east, w: west, ne: northeast, nw: northwest, se: southeast, sw: southwest, mw: midwest}
  hemisphere: {"n": north, s: south, nh: northern hemisphere, sh: southern hemisphere}
  embarked: {c: cherbourg, q: queenstown, s: southampton}
  # Sport
  result outcome wl: {w: win, l: loss, d: draw, t: tie}
  result ftr htr: {h: home win, a: away win, d: draw}
  venue location ground: {h: home, a: away, "n": neutral}
  medal: {g: gold, s: silver, b: bronze}
  position pos: {pg: point guard, sg: shooting guard, sf: small forward, pf: power forward, c: center, g: guard, f: forward}
  position pos role: {gk: goalkeeper, df: defender, def: defender, mf: midfielder, mid: midfielder, fw: forward, fwd: forward, st: striker, cb: centre back,
    lb: left back, rb: right back, lw: left wing, rw: right wing, cm: central midfielder, cdm: defensive midfielder, cam: attacking midfielder,
    cf: centre forward}
  pos position: {qb: quarterback, rb: running back, wr: wide receiver, te: tight end, lb: linebacker, cb: cornerback, de: defensive end, dt: defensive tackle,
    ot: offensive tackle, fb: fullback, k: kicker, p: punter, s: safety, c: center, g: guard}
  position pos fielding: {p: pitcher, sp: starting pitcher, rp: relief pitcher, c: catcher, 1b: first base, 2b: second base, 3b: third base, ss: shortstop,
    lf: left field, cf: center field, rf: right field, of: outfield, dh: designated hitter}
  position pos skater: {c: center, lw: left wing, rw: right wing, d: defenseman, g: goalie, f: forward}
  league lg: {al: american league, nl: national league}
  # Travel
  carrier airline: {aa: american airlines, as: alaska airlines, b6: jetblue, dl: delta, ev: expressjet, f9: frontier, fl: airtran, g4: allegiant,
    ha: hawaiian airlines, mq: envoy, nk: spirit, oo: skywest, ua: united, us: us airways, vx: virgin america, wn: southwest, yv: mesa, 9e: endeavor,
    ba: british airways, lh: lufthansa, af: air france, kl: klm, ek: emirates, qf: qantas, ac: air canada, fr: ryanair, u2: easyjet}
  drive drv drivetrain: {f: front wheel drive, r: rear wheel drive, "4": four wheel drive, fwd: front wheel drive, rwd: rear wheel drive,
    awd: all wheel drive, 4wd: four wheel drive}
  transmission gearbox: {a: automatic, m: manual, at: automatic, mt: manual, auto: automatic}
  # Other
  size: {xs: extra small, s: small, m: medium, l: large, xl: extra large}
  priority risk: {h: high, m: medium, l: low}
  diagnosis: {m: malignant, b: benign}
  status storm: {hu: hurricane, ts: tropical storm, td: tropical depression, ex: extratropical}
  currency ccy: {usd: us dollar, eur: euro, gbp: pound sterling, jpy: yen, chf: swiss franc, cad: canadian dollar, aud: australian dollar, cny: yuan,
    inr: rupee}
  language lang: {en: english, fr: french, de: german, es: spanish, it: italian, pt: portuguese, nl: dutch, ru: russian, ja: japanese, ko: korean,
    zh: chinese, hi: hindi, ar: arabic, sv: swedish, eng: english, spa: spanish, fre: french, ger: german}
