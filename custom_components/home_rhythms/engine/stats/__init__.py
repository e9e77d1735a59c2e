"""Counting, null models and corrections: arrays in, numbers out.

change_points   Whether a level has moved for good, and since when
daily_profiles  Histograms and usual ranges over the day
flurries        Events that come close together, counted as one
pairs           How often one series of moments follows another
quantiles       Quantiles and averages that skip what was not seen
ragged          Many short series in one array
rank_sums       Whether later values run higher or lower than earlier ones
tails           Tail probabilities of counts
usual_times     The time of day at which something usually happens
windows         Statistics over the trailing hours
"""
